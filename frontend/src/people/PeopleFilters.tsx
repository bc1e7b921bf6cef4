import type { JSX } from 'react'
import { EngineSelect } from '../shared/EngineSelect'
import { count } from '../shared/format'
import { RepositoriesSelect } from '../shared/RepositoriesSelect'
import type { PeopleFilter } from './api'
import { TeamSelect } from './TeamSelect'

interface PeopleFiltersProps {
  filter: PeopleFilter
  engines: string[]
  onChange: (changed: Partial<PeopleFilter>) => void
}

export function PeopleFilters({ filter, engines, onChange }: PeopleFiltersProps): JSX.Element {
  return (
    <>
      <select
        aria-label="Period"
        value={filter.months}
        onChange={(event) => onChange({ months: Number(event.target.value) })}
      >
        {[1, 3, 6, 12, 24].map((months) => (
          <option key={months} value={months}>
            {count(months, 'month')}
          </option>
        ))}
      </select>
      <input
        aria-label="Until"
        placeholder="Until today"
        title="A day, as 2025-03-31"
        value={filter.until}
        onChange={(event) => onChange({ until: event.target.value })}
      />
      <RepositoriesSelect everywhere={filter.everywhere} onChange={(everywhere) => onChange({ everywhere })} />
      <TeamSelect value={filter.team} onChange={(team) => onChange({ team })} />
      <EngineSelect value={filter.engine} engines={engines} onChange={(engine) => onChange({ engine })} />
    </>
  )
}
