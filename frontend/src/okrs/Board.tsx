import './okrs.css'
import type { JSX } from 'react'
import type { PeopleFilter } from '../people/api'
import { QueryResult } from '../shared/QueryResult'
import { Sentence } from '../shared/Sentence'
import { useBoard, type BoardRow, type PlanPage } from './api'
import { StatusTag } from './parts'

/** Everyone's latest plan, in alphabetical order. */
export function Board({ filter, open }: { filter: PeopleFilter; open: (person: string) => void }): JSX.Element {
  const board = useBoard(filter)
  const link = ({ person }: BoardRow): JSX.Element => (
    <button key={person?.id} className="link spaced" onClick={() => open(person?.id ?? '')}>
      {person?.label}
    </button>
  )
  return (
    <div className="screen-main">
      <QueryResult query={board} what="the board">
        {(rows) => (
          <div className="page" role="region" aria-label="OKR board" tabIndex={0}>
            {!rows.some(({ plan }) => plan) && (
              <p className="muted">No one has a plan yet. Choose a person to draft one.</p>
            )}
            <div className="grid">
              {rows.map((row) => row.plan && <Tile key={row.person?.id} name={link(row)} page={row.plan} />)}
            </div>
            {rows.some(({ plan }) => !plan) && (
              <>
                <h2>Without a plan</h2>
                <p>{rows.filter(({ plan }) => !plan).map(link)}</p>
              </>
            )}
          </div>
        )}
      </QueryResult>
    </div>
  )
}

function Tile({ name, page: { plan, view } }: { name: JSX.Element; page: PlanPage }): JSX.Element {
  return (
    <div className="objective tile">
      <h3>
        {name} <span className="muted small">{view.dates}</span>
      </h3>
      <p className="muted small">{view.outcome}</p>
      {plan.objectives.map(({ id, title, keyResults }) => (
        <div key={id}>
          <strong>{title}</strong>
          {keyResults.map((result) => (
            <p key={result.id} className="entry small">
              <span className="spacer">
                <Sentence>{view.results[result.id]?.text ?? ''}</Sentence>
              </span>
              <StatusTag result={view.results[result.id]} />
            </p>
          ))}
        </div>
      ))}
    </div>
  )
}
