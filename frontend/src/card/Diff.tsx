import './diff.css'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { memo, useContext, useEffect, useRef, useState, type JSX } from 'react'
import { count, number } from '../shared/format'
import { Problem } from '../shared/States'
import { useFileDiff, type CardData, type CardView, type FileEntry } from './api'
import { Hunks } from './Hunks'
import { InlineNote, notesOf, type Note } from './notes'
import { FocusedPlace, type Place } from './places'

const FILES_LISTED = 150
const FILES_OPEN = 20
const LINES_OPEN = 1200

/** Opens the files with findings or close reads first, then the others, as far as a page can hold them and stay quick. */
function openAtFirst(card: CardData): Set<string> {
  const flagged = new Set(notesOf(card).map((note) => note.file))
  const files = card.files.filter((file) => file.counted && !file.note?.endsWith('only'))
  const open = new Set<string>()
  let room = LINES_OPEN
  for (const file of files.sort((a, b) => Number(flagged.has(b.path)) - Number(flagged.has(a.path)))) {
    const lines = file.added + file.deleted
    if (lines > 0 && lines <= room && open.size < FILES_OPEN) {
      open.add(file.path)
      room -= lines
    }
  }
  return open
}

export const Diff = memo(function Diff({ id, view: { card } }: { id: number; view: CardView }): JSX.Element {
  const place = useContext(FocusedPlace)
  const [listed, setListed] = useState(FILES_LISTED)
  const [open] = useState(() => openAtFirst(card))
  const notes = notesOf(card)
  const files = card.files.filter((file, i) => i < listed || file.path === place?.file)
  return (
    <>
      {files.map((file) => (
        <File
          key={file.path}
          id={id}
          file={file}
          notes={notes.filter((note) => note.file === file.path)}
          startsOpen={open.has(file.path)}
          place={place?.file === file.path ? place : undefined}
        />
      ))}
      {card.files.length > files.length && (
        <button onClick={() => setListed(listed + FILES_LISTED)}>
          Show more ({count(card.files.length - files.length, 'file')} left)
        </button>
      )}
    </>
  )
})

interface FileProps {
  id: number
  file: FileEntry
  notes: Note[]
  startsOpen: boolean
  place: Place | undefined
}

function File({ id, file, notes, startsOpen, place }: FileProps): JSX.Element {
  const [open, setOpen] = useState(startsOpen)
  const findings = notes.filter((note) => note.kind === 'finding')
  const hasLines = file.added + file.deleted > 0
  const diff = useFileDiff(id, file.path, open && hasLines)
  const host = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!place) return
    setOpen(true)
    // The row exists only after the render that opens the file.
    const frame = requestAnimationFrame(() => {
      const row = host.current?.querySelector('.focused')
      if (row) row.scrollIntoView({ block: 'center' })
      else host.current?.scrollIntoView()
    })
    return () => cancelAnimationFrame(frame)
  }, [place, diff.data])

  return (
    <div ref={host} className="file">
      <button className="file-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? <ChevronDown /> : <ChevronRight />}
        <code>{file.oldPath ? `${file.oldPath} → ${file.path}` : file.path}</code>
        {findings.length > 0 && <span className="tag tone-fair">{count(findings.length, 'finding')}</span>}
        {notes.length > findings.length && <span className="tag tone-fair">read closely</span>}
        {file.uncovered && <span className="tag tone-fair">{count(file.uncovered.length, 'line')} not run</span>}
        {file.status !== 'modified' && <span className="tag">{file.status}</span>}
        <span className="tag">
          {file.note ?? file.kind}
          {!file.counted && ', not counted'}
        </span>
        {hasLines && (
          <span className="counts">
            <span className="plus">+{number(file.added)}</span> <span className="minus">−{number(file.deleted)}</span>
          </span>
        )}
      </button>
      {open && (
        <>
          {notes.map((note) => note.line === 0 && <InlineNote key={note.key} note={note} />)}
          <Problem error={diff.error} />
          {diff.isPending && <p className="file-note muted">{hasLines ? 'Loading…' : 'There are no lines to show.'}</p>}
          {diff.data && <Hunks diff={diff.data} notes={notes} place={place} uncovered={new Set(file.uncovered)} />}
        </>
      )}
    </div>
  )
}
