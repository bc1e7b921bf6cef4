import type { JSX } from 'react'

const DEPTHS = { fast: 'Fast: one round', normal: 'Normal', deep: 'Deep: may ask for more' }

export function DepthSelect({ value, onChange }: { value: string; onChange: (depth: string) => void }): JSX.Element {
  return (
    <select aria-label="Depth" value={value} onChange={(event) => onChange(event.target.value)}>
      {Object.entries(DEPTHS).map(([depth, label]) => (
        <option key={depth} value={depth}>
          {label}
        </option>
      ))}
    </select>
  )
}
