import { useState, type JSX } from 'react'
import { TeamSelect } from '../people/TeamSelect'
import { EngineSelect } from '../shared/EngineSelect'
import type { TrendsFilter } from './api'

const PERIODS = { '30d': 'Last 30 days', '3m': 'Last 3 months', '12m': 'Last 12 months', '': 'All time' }
const CUSTOM = 'custom'

interface TrendsFiltersProps {
  filter: TrendsFilter
  authors: string[]
  engines: string[]
  onChange: (filter: TrendsFilter) => void
}

export function TrendsFilters({ filter, authors, engines, onChange }: TrendsFiltersProps): JSX.Element {
  const [typing, setTyping] = useState(false)
  const custom = typing || filter.until !== '' || !(filter.since in PERIODS)
  const input = (key: keyof TrendsFilter, label: string, placeholder: string): JSX.Element => (
    <input
      aria-label={label}
      placeholder={placeholder}
      spellCheck={false}
      value={filter[key]}
      onChange={(event) => onChange({ ...filter, [key]: event.target.value })}
    />
  )
  return (
    <>
      <select
        aria-label="Period"
        value={custom ? CUSTOM : filter.since}
        onChange={({ target: { value } }) => {
          setTyping(value === CUSTOM)
          if (value !== CUSTOM) onChange({ ...filter, since: value, until: '' })
        }}
      >
        {Object.entries(PERIODS).map(([since, name]) => (
          <option key={since} value={since}>
            {name}
          </option>
        ))}
        <option value={CUSTOM}>Other dates…</option>
      </select>
      {custom && input('since', 'From', 'From YYYY-MM-DD')}
      {custom && input('until', 'To', 'To YYYY-MM-DD')}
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
      {input('path', 'Path', 'Folder, file or glob')}
      <EngineSelect value={filter.engine} engines={engines} onChange={(engine) => onChange({ ...filter, engine })} />
    </>
  )
}
