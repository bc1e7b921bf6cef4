import type { JSX } from 'react'

interface PathFieldProps {
  label: string
  value: string
  onChange: (path: string) => void
  /** Shows a native picker, which gives "" when it is cancelled. */
  browse: () => Promise<string>
}

export function PathField({ label, value, onChange, browse }: PathFieldProps): JSX.Element {
  return (
    <div className="field-with-button">
      <label className="field">
        {label}
        <input value={value} spellCheck={false} onChange={(event) => onChange(event.target.value)} />
      </label>
      <button type="button" onClick={() => void browse().then((path) => onChange(path || value))}>
        Browse…
      </button>
    </div>
  )
}
