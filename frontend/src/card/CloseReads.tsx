import { Glasses } from 'lucide-react'
import { useState, type JSX } from 'react'
import { Sentence } from '../shared/Sentence'
import type { CloseRead } from './api'
import { PlaceLink } from './places'

/** More than this would push the overview off the first screen. */
const SHOWN_AT_FIRST = 3

/** Puts the first of each reason ahead of the rest, so that a short list shows every reason. */
function eachReasonFirst(reads: CloseRead[]): CloseRead[] {
  const firsts = reads.filter((read) => reads.find(({ reason }) => reason === read.reason) === read)
  return [...firsts, ...reads.filter((read) => !firsts.includes(read))]
}

export function CloseReads({ reads }: { reads: CloseRead[] }): JSX.Element | null {
  const [all, setAll] = useState(false)
  if (reads.length === 0) return null
  const room = Math.max(SHOWN_AT_FIRST, new Set(reads.map(({ reason }) => reason)).size)
  const shown = eachReasonFirst(reads).slice(0, all ? undefined : room)
  return (
    <div className="close-reads tone-fair" role="group" aria-label="Close reads">
      <ul>
        {shown.map((read, i) => (
          <li key={i}>
            <Glasses />
            <div className="finding-head">
              <strong>{read.reason}</strong>
              <PlaceLink place={read} />
            </div>
            <p>
              <Sentence>{read.message}</Sentence>
            </p>
          </li>
        ))}
      </ul>
      <p className="muted small">
        {shown.length < reads.length && (
          <>
            <button className="link" onClick={() => setAll(true)}>
              Show all {reads.length}
            </button>
            {' · '}
          </>
        )}
        A close read blames nobody, costs no points and is in no profile.
      </p>
    </div>
  )
}
