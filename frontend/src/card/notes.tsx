import type { JSX } from 'react'
import { Sentence } from '../shared/Sentence'
import type { CardData } from './api'
import { toneOf } from './Findings'
import type { Place } from './places'

/** A finding or a close read, as it stands in the diff. */
export interface Note extends Place {
  key: string
  kind: 'finding' | 'close read'
  tag: string
  tone: string
  message: string
}

export function notesOf(card: CardData): Note[] {
  const reads = card.closeRead.map((read, i): Note => ({
    ...read,
    key: `read-${i}`,
    kind: 'close read',
    tag: read.reason,
    tone: 'tone-fair',
  }))
  const findings = card.findings.map((finding): Note => ({
    ...finding,
    key: `finding-${finding.id}`,
    kind: 'finding',
    tag: finding.severity,
    tone: toneOf(finding),
  }))
  return [...findings, ...reads]
}

export function InlineNote({ note }: { note: Note }): JSX.Element {
  return (
    <p className={`inline-finding ${note.tone}`}>
      <span className="tag">{note.tag}</span> <Sentence>{note.message}</Sentence>
    </p>
  )
}
