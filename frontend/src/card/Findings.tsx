import './findings.css'
import type { JSX } from 'react'
import { Sentence } from '../shared/Sentence'
import type { CardView, Finding, Review } from './api'
import { ExaminationLink } from './Examination'
import { Excerpt } from './Excerpt'
import { Marks } from './Marks'
import { PlaceLink } from './places'

const SEVERITY_TONES: Partial<Record<string, string>> = { critical: 'poor', major: 'poor', minor: 'fair' }

export function toneOf(finding: Finding): string {
  return `tone-${SEVERITY_TONES[finding.severity] ?? 'neutral'}`
}

/** Those that count, and then those that were dismissed. */
export function allFindings({ card }: CardView): Finding[] {
  return [...card.findings, ...(card.rescoring?.dismissed ?? [])]
}

interface FindingsProps {
  review: Review
  show: (id: number) => void
}

export function Findings({ review, show }: FindingsProps): JSX.Element {
  const { withdrawn, card } = review.view
  return (
    <>
      <FindingList review={review} show={show} />
      {card.muted?.map((finding, i) => (
        <p key={i} className="muted small">
          <PlaceLink place={finding} /> A comment mutes <code>{finding.rule}</code> here: {finding.mark?.reason}
        </p>
      ))}
      {withdrawn && (
        <p className="muted small">
          {withdrawn} <ExaminationLink to={{ ruling: 'withdrawn' }}>See why</ExaminationLink>
        </p>
      )}
    </>
  )
}

function FindingList({ review, show }: FindingsProps): JSX.Element {
  const { view } = review
  const all = allFindings(view)
  if (all.length === 0) {
    return <p className="muted">{view.noFindings}</p>
  }
  return (
    <ul className="findings">
      {all.map((finding) => {
        const counts = finding.mark?.judgement !== 'wrong'
        return (
          <li key={finding.id} className={counts ? toneOf(finding) : 'tone-neutral'}>
            <div className="finding-head">
              <span className="tag">{counts ? finding.severity : 'not counted'}</span>
              <PlaceLink place={finding} />
              <span className="muted small" title={finding.rule}>
                {[view.ruleTitles[finding.rule] ?? finding.rule, !finding.tool && view.reviewers[finding.agentRole]]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
              {finding.ruling && (
                <ExaminationLink to={{ finding: finding.id }}>{finding.ruling} in cross-examination</ExaminationLink>
              )}
            </div>
            <p className={counts ? undefined : 'muted'}>
              <Sentence>{finding.message}</Sentence>
            </p>
            {counts && <Excerpt of={finding} />}
            {counts && finding.advice && <p className="muted">{finding.advice}</p>}
            {!review.superseded && <Marks evaluationId={review.id} finding={finding} show={show} />}
          </li>
        )
      })}
    </ul>
  )
}
