import { Check, Lock } from 'lucide-react'
import { useState, type JSX } from 'react'
import type { CommitSummary } from '../commits/api'
import { CommitLinks } from '../commits/CommitLinks'
import { QueryResult } from '../shared/QueryResult'
import { count, dateAndTime, dayOf } from '../shared/format'
import { Prose } from '../shared/Prose'
import { useAggregateTask } from '../shared/queries'
import { Saved } from '../shared/Saved'
import { Sentence } from '../shared/Sentence'
import { Problem } from '../shared/States'
import { Table } from '../shared/Table'
import { useAutosave } from '../shared/useAutosave'
import { setHandled } from '../trends/api'
import { reopenMeeting, saveMeeting, useOneToOne, type OneToOnePage, type PeopleFilter } from './api'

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
            {count(page.commits, 'commit')} since{' '}
            {page.past.length > 0 ? `your last meeting, on ${dateAndTime(page.since)}` : dayOf(page.since)}.
          </p>
          <Problem error={change.error} />
          <div className="grid">
            <section className="claims" aria-label="Worth praising">
              <h2>Worth praising</h2>
              {page.best.total === 0 && (
                <p className="muted">No commit stands out. Ask about the work that commits do not show.</p>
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
          <Notes page={page} save={(notes, held) => saveMeeting(filter, person, notes, held)} />
        </div>
      )}
    </QueryResult>
  )
}

interface NotesProps {
  page: OneToOnePage
  save: (notes: string, held: boolean) => Promise<void>
}

function Notes({ page, save }: NotesProps): JSX.Element {
  const [notes, setNotes] = useState(page.notes)
  // Filing or reopening a meeting changes the notes. A key would do too, but lose the focus and the scroll.
  const [meetings, setMeetings] = useState(page.past.length)
  if (meetings !== page.past.length) {
    setMeetings(page.past.length)
    setNotes(page.notes)
  }
  const autosave = useAutosave((value: string) => save(value, false))
  const change = useAggregateTask()
  const then = (work: () => Promise<void>): void => change.mutate(() => autosave.flush().then(work))
  return (
    <>
      <h2>
        <Lock /> Private notes <span className="muted small">never exported, and never sent to a model</span>
      </h2>
      <Prose
        label="Private notes"
        className="tall"
        placeholder="What to raise, and what was said"
        value={notes}
        onChange={(value) => {
          setNotes(value)
          autosave.put(value)
        }}
      />
      <div className="row">
        <button onClick={() => then(() => save(notes, true))}>We have met: file these notes</button>
        <Saved autosave={autosave} />
      </div>
      <Problem error={change.error} />
      {page.past.map(({ id, heldAt, notes: kept }, i) => (
        <div key={id} className="past-meeting">
          <h3>
            {dateAndTime(heldAt)}{' '}
            {i === 0 && (
              <button className="link small" onClick={() => then(() => reopenMeeting(id))}>
                Reopen
              </button>
            )}
          </h3>
          <p className={kept ? undefined : 'muted'}>{kept || 'No notes.'}</p>
        </div>
      ))}
    </>
  )
}
