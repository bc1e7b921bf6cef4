import { useRef, type JSX } from 'react'
import { useCommand } from './useCommands'

interface SearchFieldProps {
  label: string
  placeholder: string
  value: string
  onChange: (value: string) => void
}

/** A screen's search, which the `/` key leads to. */
export function SearchField({ label, placeholder, value, onChange }: SearchFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  useCommand('search', () => input.current?.select())
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  )
}
