import type { JSX } from 'react'

const NAMES: Partial<Record<string, string>> = { builtin: 'Built-in rules', imported: 'Imported' }

interface EngineSelectProps {
  value: string
  engines: string[]
  onChange: (engine: string) => void
}

/** Offers the engines that have made cards, if there is a choice. */
export function EngineSelect({ value, engines, onChange }: EngineSelectProps): JSX.Element | null {
  const offered = [...new Set(['builtin', value, ...engines])]
  if (offered.length === 1) return null
  return (
    <select aria-label="Scored by" value={value} onChange={(event) => onChange(event.target.value)}>
      {offered.map((engine) => (
        <option key={engine} value={engine}>
          {NAMES[engine] ?? engine}
        </option>
      ))}
    </select>
  )
}
