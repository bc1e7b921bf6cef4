import { useRef, type JSX } from 'react'
import { useOffer } from './commands'

interface SearchFieldProps {
  label: string
  placeholder: string
  value: string
  onChange: (value: string) => void
}

/** A screen's search, which the `/` key leads to. */
export function SearchField({ label, placeholder, value, onChange }: SearchFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  useOffer('search', () => input.current?.select())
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
