import type { JSX } from 'react'
import { EngineSelect } from '../shared/EngineSelect'
import { count } from '../shared/format'
import type { PeopleFilter } from './api'
import { TeamSelect } from './TeamSelect'

interface LensBarProps {
  lens: PeopleFilter
  engines: string[]
  onChange: (changed: Partial<PeopleFilter>) => void
}

export function LensBar({ lens, engines, onChange }: LensBarProps): JSX.Element {
  return (
    <>
      <select
        aria-label="Period"
        value={lens.months}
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
        value={lens.until}
        onChange={(event) => onChange({ until: event.target.value })}
      />
      <select
        aria-label="Repositories"
        value={String(lens.everywhere)}
        onChange={(event) => onChange({ everywhere: event.target.value === 'true' })}
      >
        <option value="false">This repository</option>
        <option value="true">All repositories</option>
      </select>
      <TeamSelect value={lens.team} onChange={(team) => onChange({ team })} />
      <EngineSelect value={lens.engine} engines={engines} onChange={(engine) => onChange({ engine })} />
    </>
  )
}
