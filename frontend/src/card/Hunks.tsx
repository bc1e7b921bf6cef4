import { Fragment, type JSX } from 'react'
import type { panel, report } from '../api'
import { count } from '../shared/format'
import { Sentence } from '../shared/Sentence'
import { toneOf } from './Findings'
import type { Place } from './places'

const OP_CLASSES: Partial<Record<string, string>> = { '+': 'added', '-': 'removed' }

function isAt(line: report.DiffLine, place: Place): boolean {
  return place.line > 0 && place.line === (place.side === 'old' ? line.old : line.new)
}

interface HunksProps {
  diff: report.FileDiff
  findings: panel.Finding[]
  place: Place | undefined
}

export function Hunks({ diff, findings, place }: HunksProps): JSX.Element {
  const outsideHunks = findings.filter(
    (finding) => finding.line > 0 && !diff.hunks.some((hunk) => hunk.lines.some((line) => isAt(line, finding))),
  )
  return (
    <>
      {outsideHunks.map((finding) => (
        <InlineFinding key={finding.id} finding={finding} />
      ))}
      {diff.hunks.map((hunk, h) => (
        <div key={h} className="hunk">
          {hunk.lines.map((line, i) => (
            <Fragment key={i}>
              <div className={`line ${OP_CLASSES[line.op] ?? ''} ${place && isAt(line, place) ? 'sought' : ''}`}>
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
              </div>
              {findings.map((finding) => isAt(line, finding) && <InlineFinding key={finding.id} finding={finding} />)}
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

export function InlineFinding({ finding }: { finding: panel.Finding }): JSX.Element {
  return (
    <p className={`inline-finding ${toneOf(finding)}`}>
      <span className="tag">{finding.severity}</span> <Sentence>{finding.message}</Sentence>
    </p>
  )
}
