import { Target, Users } from 'lucide-react'
import { useState, type JSX } from 'react'
import { useListCommands } from '../shared/useCommands'
import { number } from '../shared/format'
import { keepInView } from '../shared/scrolling'
import { SearchField } from '../shared/SearchField'
import type { PeoplePage, Person } from './api'

interface PeopleListProps {
  page: PeoplePage
  teamKey: string
  /** A person's id, or "" for the board. */
  current: string | undefined
  choose: (id: string) => void
  /** Chooses from the keyboard. */
  step: (id: string) => void
}

export function matches(person: Person, search: string): boolean {
  return [person.name, ...person.emails].join(' ').toLowerCase().includes(search.trim().toLowerCase())
}

export function PeopleList({ page, teamKey, current, choose, step }: PeopleListProps): JSX.Element {
  const [search, setSearch] = useState('')
  const found = (some: Person[]): Person[] => some.filter((person) => matches(person, search))
  const regulars = found(page.active.slice(0, page.regulars))
  const passersBy = found(page.active.slice(page.regulars))
  const ids = [...regulars, ...passersBy].map(({ id }) => id)
  useListCommands(ids, current, step)

  const buttons = (some: Person[]): JSX.Element[] =>
    some.map(({ id, label, emails }) => (
      <button
        key={id}
        className="quiet"
        aria-current={id === current}
        ref={id === current ? keepInView : undefined}
        title={emails.join(', ')}
        onClick={() => choose(id)}
      >
        <span className="clip">{label}</span>
      </button>
    ))
  const folded = (title: string, some: Person[]): JSX.Element | false =>
    some.length > 0 && (
      <details open={search !== '' || undefined}>
        <summary>
          {title} ({number(some.length)})
        </summary>
        {buttons(some)}
      </details>
    )
  return (
    <nav className="people-list" aria-label="People">
      <header>
        <SearchField label="Search people" placeholder="Name or address" value={search} onChange={setSearch} />
      </header>
      <button className="quiet" aria-current={current === ''} onClick={() => choose('')}>
        <Target />
        OKR board
      </button>
      <button className="quiet" aria-current={current === teamKey} onClick={() => choose(teamKey)}>
        <Users />
        Team’s objectives
      </button>
      <h2>{page.period}</h2>
      {buttons(regulars)}
      {regulars.length > 0 && passersBy.length > 0 && <h2>One or two changes</h2>}
      {buttons(passersBy)}
      {search !== '' && found(page.everyone).length === 0 && <p className="muted small">No one matches.</p>}
      {folded('No commits in this period', found(page.others))}
      {folded('Bots, set aside', found(page.bots))}
    </nav>
  )
}
