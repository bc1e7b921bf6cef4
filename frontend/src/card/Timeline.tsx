import './conversation.css'
import { memo, useState, type JSX } from 'react'
import { count } from '../shared/format'
import { Sentence } from '../shared/Sentence'
import type { CardView, Finding, PillarValue, RoundData, TurnData } from './api'
import { Avatar } from './Avatar'
import { Examination } from './Examination'
import { allFindings } from './Findings'
import { PlaceLink } from './places'

export const Timeline = memo(function Timeline({ view }: { view: CardView }): JSX.Element {
  return (
    <>
      {view.discussionSummary && <p className="discussion-summary">{view.discussionSummary}</p>}
      {view.timeline.map((round, i) => (
        // The cross-examination is what people come for, so the five opening statements make way for it.
        <Round key={round.title} round={round} view={view} folded={i === 0 && view.discussionSummary !== ''} />
      ))}
      <p>{view.outcome}</p>
    </>
  )
})

function Round({ round, view, folded }: { round: RoundData; view: CardView; folded: boolean }): JSX.Element {
  const [open, setOpen] = useState(!folded)
  const examined = round.examinations.length > 0
  return (
    <div className="round">
      <h3>
        {round.title} <span className="muted">convergence {round.convergence}</span>
      </h3>
      {folded && (
        <button className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Hide' : 'Show'} {count(round.turns.length, 'opening statement')}
        </button>
      )}
      {examined && (
        <ol aria-label="Examined findings">
          {round.examinations.map((examination) => (
            <Examination
              key={examination.finding.id}
              examination={examination}
              finder={view.reviewers[examination.finding.agentRole]}
            />
          ))}
        </ol>
      )}
      {examined && round.turns.length > 0 && <h4>How the scores followed</h4>}
      <ol hidden={!open}>
        {round.turns.map((turn) => (
          <Turn key={turn.role} turn={turn} findings={allFindings(view)} />
        ))}
      </ol>
      {round.shifts.length > 0 && (
        <p className="values">
          <span>The consensus moved:</span> <Values values={round.shifts} />
        </p>
      )}
    </div>
  )
}

export function Turn({ turn, findings }: { turn: TurnData; findings: Finding[] }): JSX.Element {
  const evidence = findings.filter(({ id }) => turn.concerns.some((concern) => concern.findings.includes(id)))
  return (
    <li className="turn">
      <Avatar reviewer={turn.role} />
      <div>
        <strong>{turn.reviewer}</strong>
        {turn.concerns.length > 0 && (
          <ul className="concerns muted" aria-label="Concerns">
            {turn.concerns.map((concern, i) => (
              <li key={i}>{concern.text}</li>
            ))}
            {evidence.map((finding) => (
              <li key={`finding-${finding.id}`}>
                Evidence: <Sentence>{finding.message}</Sentence> <PlaceLink place={finding} short />
              </li>
            ))}
          </ul>
        )}
        <p>
          <Sentence>{turn.summary}</Sentence>
        </p>
        {turn.raised.length > 0 && (
          <ul className="bullets muted" aria-label="Its concerns">
            {turn.raised.map((concern, i) => (
              <li key={i}>{concern}</li>
            ))}
          </ul>
        )}
        <p className="values">
          <Values values={turn.values} />
        </p>
      </div>
    </li>
  )
}

function Values({ values }: { values: PillarValue[] }): JSX.Element {
  return (
    <>
      {values.map(({ label, from, to }) => (
        <span key={label} className={from ? 'tag moved' : 'tag'}>
          {label} {from && `${from} → `}
          {to}
        </span>
      ))}
    </>
  )
}
