import './documents.css'
import { Check, TriangleAlert, X, type LucideIcon } from 'lucide-react'
import type { JSX } from 'react'
import type { DocumentChange } from '../card/api'
import { Sentence } from '../shared/Sentence'
import type { Assessment, DocumentCheck } from './api'

const TONES: Record<string, string> = { excellent: 'good', good: 'good', acceptable: 'fair', 'needs-work': 'poor' }

export function Score({ assessment: { score, grade } }: { assessment: Assessment }): JSX.Element | null {
  return grade ? (
    <span className={`grade tone-${TONES[grade]}`}>
      <strong>{score}</strong> {grade.replace('-', ' ')}
    </span>
  ) : null
}

interface ChecklistProps {
  assessment: Assessment
  /** Without it, only the faults are listed. */
  showLine?: (line: number) => void
}

export function Checklist({ assessment: { missing, antipatterns, met }, showLine }: ChecklistProps): JSX.Element {
  const items = (checks: DocumentCheck[], Icon: LucideIcon, state: string, tone: string): JSX.Element[] =>
    checks.map(({ id, kind, description, advice, line, points }) => (
      <li key={kind + id}>
        <Icon className={`tone-${tone}`} role="img" aria-label={state} />
        <div>
          {description} {kind === 'required' && tone !== 'good' && <span className="tag">required</span>}{' '}
          {line > 0 &&
            (showLine ? (
              <button className="link small" onClick={() => showLine(line)}>
                line {line}
              </button>
            ) : (
              <span className="muted small">line {line}</span>
            ))}
          {tone !== 'good' && (
            <p className="muted small">
              <Sentence>{advice}</Sentence>
            </p>
          )}
        </div>
        {tone !== 'good' && <span className="muted small">−{points}</span>}
      </li>
    ))
  return (
    <ul className="checklist">
      {items(missing, X, 'Missing', 'poor')}
      {items(antipatterns, TriangleAlert, 'Found', 'fair')}
      {showLine && items(met, Check, 'Present', 'good')}
    </ul>
  )
}

/** What a commit did to its documents' scores. */
export function DocumentChanges({ changes }: { changes: DocumentChange[] }): JSX.Element[] {
  return changes.map(({ before, after }) => (
    <details key={after.path} className="document-change">
      <summary>
        <code>{after.path}</code> <span className="tag">{after.type}</span> {before ?? 'new'} →{' '}
        <Score assessment={after} />
      </summary>
      <Checklist assessment={after} />
    </details>
  ))
}
