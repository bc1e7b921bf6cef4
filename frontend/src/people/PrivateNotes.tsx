import { Lock } from 'lucide-react'
import { useRef, useState, type JSX } from 'react'
import { dateAndTime } from '../shared/format'
import { Prose } from '../shared/Prose'
import { refreshAggregates, useAggregateTask } from '../shared/queries'
import { Saved } from '../shared/Saved'
import { Notice, Problem } from '../shared/States'
import { flushAutosaves, useAutosave } from '../shared/useAutosave'
import { fileMeeting, reopenMeeting, saveNote, type NoteEdit, type OneToOnePage, type PeopleFilter } from './api'

const NEW_NOTE = { id: 0, notes: '' }

interface PrivateNotesProps {
  page: OneToOnePage
  person: string
  filter: PeopleFilter
}

/** The notes for the meeting to come, and those of past ones. */
export function PrivateNotes({ page: { upcoming, past }, person, filter }: PrivateNotesProps): JSX.Element {
  const change = useAggregateTask()
  const afterSaving = (work: () => Promise<void>): void => change.mutate(() => flushAutosaves().then(work))
  return (
    <>
      <h2>
        <Lock /> Private notes <span className="muted small">never exported, and never sent to a model</span>
      </h2>
      {upcoming.length > 1 && (
        <Notice>
          These were written apart: for identities that are now merged, or in another window. All are kept.
        </Notice>
      )}
      {(upcoming.length > 0 ? upcoming : [NEW_NOTE]).map((note, index) => (
        // The key is the place, since a note gets its ID while it is being typed.
        <NoteEditor key={index} note={note} save={(edit) => saveNote(filter, person, edit)} />
      ))}
      <div className="row">
        <button onClick={() => afterSaving(() => fileMeeting(filter, person, past.length))}>
          We have met: file these notes
        </button>
      </div>
      <Problem error={change.error} />
      {past.map(({ id, heldAt, notes }) => (
        <div key={id} className="past-meeting">
          <h3>
            {dateAndTime(heldAt)}{' '}
            {heldAt === past[0]?.heldAt && (
              <button className="link small" onClick={() => afterSaving(() => reopenMeeting(id))}>
                Reopen
              </button>
            )}
          </h3>
          <p className={notes ? undefined : 'muted'}>{notes || 'No notes.'}</p>
        </div>
      ))}
    </>
  )
}

interface NoteEditorProps {
  note: typeof NEW_NOTE
  save: (edit: NoteEdit) => Promise<number>
}

/** Shows the stored note, or what is typed until that is stored. Each save names the text that it replaces. */
function NoteEditor({ note, save }: NoteEditorProps): JSX.Element {
  const [draft, setDraft] = useState<string>()
  const replaces = useRef({ id: note.id, seen: note.notes })
  const autosave = useAutosave(async (text: string) => {
    const id = await save({ ...replaces.current, text })
    replaces.current = { id, seen: text }
    await refreshAggregates()
    setDraft((typed) => (typed === text ? undefined : typed))
  })
  const type = (text: string): void => {
    if (draft === undefined) replaces.current = { id: note.id, seen: note.notes }
    setDraft(text)
    autosave.put(text)
  }
  return (
    <div>
      <Prose
        label="Private notes"
        className="tall"
        placeholder="What to raise, and what was said"
        value={draft ?? note.notes}
        onChange={type}
      />
      <Saved autosave={autosave} />
    </div>
  )
}
