import type { JSX } from 'react'
import type { panel, report } from '../api'
import { Sentence } from '../shared/Sentence'
import { PlaceLink } from './places'

const SEVERITY_TONES: Partial<Record<string, string>> = { critical: 'poor', major: 'poor', minor: 'fair' }

export function toneOf(finding: panel.Finding): string {
  return `tone-${SEVERITY_TONES[finding.severity] ?? 'neutral'}`
}

export function Findings({ view }: { view: report.View }): JSX.Element {
  if (view.card.findings.length === 0) {
    return <p className="muted">{view.noFindings}</p>
  }
  return (
    <ul className="findings">
      {view.card.findings.map((finding) => (
        <li key={finding.id} className={toneOf(finding)}>
          <div className="finding-head">
            <span className="tag">{finding.severity}</span>
            <PlaceLink place={finding} />
            <span className="muted small">
              {finding.rule && `${finding.rule} · `}
              {view.reviewers[finding.agentRole]}
            </span>
          </div>
          <p>
            <Sentence>{finding.message}</Sentence>
          </p>
          {finding.excerpt.length > 0 && (
            <pre className="excerpt">
              {finding.excerpt.map(({ line, text }) => (
                <span key={line} className={line === finding.line ? 'marked' : undefined}>
                  <span className="muted">{line}</span>
                  <span>{text}</span>
                </span>
              ))}
            </pre>
          )}
          {finding.advice && <p className="muted">{finding.advice}</p>}
        </li>
      ))}
    </ul>
  )
}
