import type { JSX } from 'react'
import { useTeams } from './api'

/** Offers the saved teams, if there are any. */
export function TeamSelect({
  value,
  onChange,
}: {
  value: string
  onChange: (team: string) => void
}): JSX.Element | null {
  const { data: teams = [] } = useTeams()
  if (teams.length === 0 && !value) return null
  return (
    <select aria-label="Team" value={value} onChange={(event) => onChange(event.target.value)}>
      <option value="">Any team</option>
      {[...new Set([...teams.map(({ name }) => name), value])].filter(Boolean).map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  )
}
