import type { JSX } from 'react'

const PERIODS = { 0: 'All time', 7: 'Last 7 days', 30: 'Last 30 days', 90: 'Last 90 days' }

export function PeriodSelect({ days, onChange }: { days: number; onChange: (days: number) => void }): JSX.Element {
  return (
    <select aria-label="Period" value={days} onChange={(event) => onChange(Number(event.target.value))}>
      {Object.entries(PERIODS).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  )
}
