import type { JSX } from 'react'
import { TeamSelect } from '../people/TeamSelect'
import { useAuthors, type CommitFilter } from './api'

export const NO_FILTER: CommitFilter = {
  search: '',
  author: '',
  team: '',
  since: '',
  until: '',
  minScore: 0,
  maxScore: 0,
  lowConvergence: false,
  closeRead: false,
  onlyNew: false,
  byRisk: false,
  plain: false,
}

/** Counts the filters that are set, of those that fold away. */
export function activeFilters(filter: CommitFilter): number {
  const { author, team, since, until, minScore, maxScore, lowConvergence, closeRead } = filter
  return [author, team, since || until, minScore || maxScore, lowConvergence, closeRead].filter(Boolean).length
}

const SCORES = [2, 3, 4, 5, 6, 7, 8, 9]

interface FiltersProps {
  filter: CommitFilter
  onChange: (filter: CommitFilter) => void
}

export function Filters({ filter, onChange }: FiltersProps): JSX.Element {
  const { data: authors = [] } = useAuthors()
  const date = (key: 'since' | 'until', label: string): JSX.Element => (
    <label className="field">
      {label}
      <input
        placeholder={key === 'since' ? 'Date, or 30d' : 'YYYY-MM-DD'}
        value={filter[key]}
        onChange={(event) => onChange({ ...filter, [key]: event.target.value })}
      />
    </label>
  )
  const score = (key: 'minScore' | 'maxScore', label: string): JSX.Element => (
    <label className="field">
      {label}
      <select value={filter[key]} onChange={(event) => onChange({ ...filter, [key]: Number(event.target.value) })}>
        <option value={0}>Any</option>
        {SCORES.map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    </label>
  )
  return (
    <div className="filters" role="group" aria-label="Filters">
      <label className="field wide">
        Author
        <select value={filter.author} onChange={(event) => onChange({ ...filter, author: event.target.value })}>
          <option value="">Anyone</option>
          {authors.map((author) => (
            <option key={author} value={author}>
              {author}
            </option>
          ))}
        </select>
      </label>
      <TeamSelect value={filter.team} onChange={(team) => onChange({ ...filter, team })} />
      {date('since', 'From')}
      {date('until', 'To')}
      {score('minScore', 'Score at least')}
      {score('maxScore', 'Score at most')}
      <label className="check wide">
        <input
          type="checkbox"
          checked={filter.closeRead}
          onChange={(event) => onChange({ ...filter, closeRead: event.target.checked })}
        />
        To read closely
      </label>
      <div className="wide">
        <label className="check">
          <input
            type="checkbox"
            checked={filter.lowConvergence}
            onChange={(event) => onChange({ ...filter, lowConvergence: event.target.checked })}
          />
          Low convergence
        </label>
        <button className="link" onClick={() => onChange({ ...NO_FILTER, plain: filter.plain })}>
          Clear
        </button>
      </div>
    </div>
  )
}
