import './conversation.css'
import { Briefcase, DraftingCompass, FlaskConical, PenLine, SearchCode, User, type LucideIcon } from 'lucide-react'
import { memo, type JSX } from 'react'
import type { panel, report } from '../api'
import { Sentence } from '../shared/Sentence'
import { allFindings } from './Findings'
import { PlaceLink } from './places'

const ICONS: Partial<Record<string, LucideIcon>> = {
  'business-analyst': Briefcase,
  sdet: FlaskConical,
  'developer-author': PenLine,
  'senior-architect': DraftingCompass,
  'developer-reviewer': SearchCode,
}

export const Timeline = memo(function Timeline({ view }: { view: report.View }): JSX.Element {
  return (
    <>
      {view.timeline.map((round) => (
        <div key={round.title} className="round">
          <h3>
            {round.title} <span className="muted">convergence {round.convergence}</span>
          </h3>
          <ol>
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
      ))}
      <p>{view.outcome}</p>
    </>
  )
})

export function Turn({ turn, findings }: { turn: report.Turn; findings: panel.Finding[] }): JSX.Element {
  const Icon = ICONS[turn.role] ?? User
  const evidence = findings.filter(({ id }) => turn.concerns.some((concern) => concern.findings.includes(id)))
  return (
    <li className="turn">
      <span className="avatar">
        <Icon />
      </span>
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

function Values({ values }: { values: report.Value[] }): JSX.Element {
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
