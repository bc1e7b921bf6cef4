import { Fragment, type JSX } from 'react'
import { count } from '../shared/format'
import type { DiffLine, FileDiff } from './api'
import { InlineNote, type Note } from './notes'
import type { Place } from './places'

const OP_CLASSES: Partial<Record<string, string>> = { '+': 'added', '-': 'removed' }

function isAt(line: DiffLine, place: Place): boolean {
  return place.line > 0 && place.line === (place.side === 'old' ? line.old : line.new)
}

interface HunksProps {
  diff: FileDiff
  notes: Note[]
  place: Place | undefined
  /** The new lines that the tests did not run. */
  uncovered: Set<number>
}

export function Hunks({ diff, notes, place, uncovered }: HunksProps): JSX.Element {
  const outsideHunks = notes.filter(
    (note) => note.line > 0 && !diff.hunks.some((hunk) => hunk.lines.some((line) => isAt(line, note))),
  )
  return (
    <>
      {outsideHunks.map((note) => (
        <InlineNote key={note.key} note={note} />
      ))}
      {diff.hunks.map((hunk, h) => (
        <div key={h} className="hunk">
          {hunk.lines.map((line, i) => (
            <Fragment key={i}>
              <div className={`line ${OP_CLASSES[line.op] ?? ''} ${place && isAt(line, place) ? 'focused' : ''}`}>
                <span>{line.old || ''}</span>
                <span>{line.new || ''}</span>
                <span>{line.op}</span>
                <code>
                  {line.spans.map((span, s) =>
                    span.class ? (
                      <span key={s} className={`syntax-${span.class}`}>
                        {span.text}
                      </span>
                    ) : (
                      span.text
                    ),
                  )}
                </code>
                {uncovered.has(line.new) && <em className="not-run">not run</em>}
              </div>
              {notes.map((note) => isAt(line, note) && <InlineNote key={note.key} note={note} />)}
            </Fragment>
          ))}
        </div>
      ))}
      {diff.omitted > 0 && (
        <p className="file-note muted">{count(diff.omitted, 'more line')} not shown. The reviewers read them all.</p>
      )}
    </>
  )
}
