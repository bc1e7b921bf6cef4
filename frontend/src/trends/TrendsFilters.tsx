import type { JSX } from 'react'
import { TeamSelect } from '../people/TeamSelect'
import { DatesSelect } from '../shared/DatesSelect'
import { EngineSelect } from '../shared/EngineSelect'
import type { TrendsFilter } from './api'

const PERIODS = { '30d': 'Last 30 days', '3m': 'Last 3 months', '12m': 'Last 12 months', '': 'All time' }

interface TrendsFiltersProps {
  filter: TrendsFilter
  authors: string[]
  engines: string[]
  onChange: (filter: TrendsFilter) => void
}

export function TrendsFilters({ filter, authors, engines, onChange }: TrendsFiltersProps): JSX.Element {
  return (
    <>
      <DatesSelect periods={PERIODS} value={filter} onChange={(dates) => onChange({ ...filter, ...dates })} />
      <TeamSelect value={filter.team} onChange={(team) => onChange({ ...filter, team, author: '' })} />
      <select
        aria-label="Author"
        value={filter.author}
        onChange={(event) => onChange({ ...filter, author: event.target.value })}
      >
        <option value="">Everyone</option>
        {[...new Set([...authors, filter.author])].filter(Boolean).map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <input
        aria-label="Path"
        placeholder="Folder, file or glob"
        spellCheck={false}
        value={filter.path}
        onChange={(event) => onChange({ ...filter, path: event.target.value })}
      />
      <EngineSelect value={filter.engine} engines={engines} onChange={(engine) => onChange({ ...filter, engine })} />
    </>
  )
}
