import { Check } from 'lucide-react'
import { useState, type JSX } from 'react'
import type { CommitSummary } from '../commits/api'
import { CommitLinks } from '../commits/CommitLinks'
import { QueryResult } from '../shared/QueryResult'
import { count, dateAndTime, dayOf } from '../shared/format'
import { useAggregateTask } from '../shared/queries'
import { Sentence } from '../shared/Sentence'
import { Problem } from '../shared/States'
import { Table } from '../shared/Table'
import { setHandled } from '../trends/api'
import { useOneToOne, type PeopleFilter } from './api'
import { PrivateNotes } from './PrivateNotes'

interface OneToOneProps {
  person: string
  filter: PeopleFilter
}

export function OneToOne({ person, filter }: OneToOneProps): JSX.Element {
  const meeting = useOneToOne(filter, person)
  const change = useAggregateTask()
  const [lastHandled, setLastHandled] = useState<CommitSummary>()
  const mark = (row: CommitSummary, done: boolean): void =>
    change.mutate(() => setHandled(row.evaluationId, done), {
      onSuccess: () => setLastHandled(done ? row : undefined),
    })
  return (
    <QueryResult query={meeting} what="what there is to talk about">
      {(page) => (
        <div className="page">
          <p className="muted">
            {count(page.changes, 'change')} since{' '}
            {page.past.length > 0 ? `your last meeting, on ${dateAndTime(page.since)}` : dayOf(page.since)}.
          </p>
          <Problem error={change.error} />
          <div className="grid">
            <section className="claims" aria-label="Worth praising">
              <h2>Worth praising</h2>
              {page.best.total === 0 && (
                <p className="muted">No change stands out. Ask about the work that commits do not show.</p>
              )}
              <CommitLinks page={page.best} />
            </section>
            <section className="claims" aria-label="Open follow-ups">
              <h2>Open follow-ups</h2>
              {page.followUps.total === 0 && <p className="muted">None.</p>}
              <CommitLinks
                page={page.followUps}
                action={(row) => (
                  <button
                    title="Mark as handled"
                    aria-label={`Mark as handled: ${row.subject}`}
                    onClick={() => mark(row, true)}
                  >
                    <Check />
                  </button>
                )}
              />
              {lastHandled && (
                <p className="muted small" role="status">
                  Marked as handled.{' '}
                  <button className="link" onClick={() => mark(lastHandled, false)}>
                    Undo
                  </button>
                </p>
              )}
            </section>
          </div>
          <h2>OKRs</h2>
          {page.movement.length === 0 ? (
            <p className="muted">There is no plan yet. The OKRs tab drafts one.</p>
          ) : (
            <Table
              head={['Key result', 'Then', 'Now', 'Status']}
              rows={page.movement.map(({ text, then, now, status, tone }) => [
                <Sentence>{text}</Sentence>,
                then,
                now,
                <span className={`tag tone-${tone}`}>{status}</span>,
              ])}
            />
          )}
          <PrivateNotes page={page} person={person} filter={filter} />
        </div>
      )}
    </QueryResult>
  )
}
