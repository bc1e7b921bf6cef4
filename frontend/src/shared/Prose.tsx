import type { JSX } from 'react'

interface ProseProps {
  label: string
  value: string
  placeholder?: string
  className?: string
  onChange: (value: string) => void
}

/** A text area that is as tall as its text. WebKitGTK has no `field-sizing`, so a hidden copy gives the height. */
export function Prose({ label, value, placeholder = label, className = '', onChange }: ProseProps): JSX.Element {
  return (
    <div className={`prose ${className}`} data-copy={`${value || placeholder} `}>
      <textarea
        rows={1}
        aria-label={label}
        value={value}
        placeholder={placeholder}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  )
}
