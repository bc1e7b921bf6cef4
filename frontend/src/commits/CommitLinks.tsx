import type { JSX, ReactNode } from 'react'
import { ago, number } from '../shared/format'
import { useNavigation } from '../shared/navigation'
import type { CommitPage, CommitSummary } from './api'
import { VerdictTag } from './VerdictTag'

interface CommitLinksProps {
  page: Pick<CommitPage, 'rows' | 'total'>
  action?: (row: CommitSummary) => ReactNode
}

/** A short list of commits, each of which opens its card over the screen. */
export function CommitLinks({ page: { rows, total }, action }: CommitLinksProps): JSX.Element {
  const { showCard } = useNavigation()
  return (
    <ul className="links">
      {rows.map((row) => (
        <li key={row.target.name}>
          <button className="quiet" title={row.subject} onClick={() => showCard(row.evaluationId)}>
            <span className="clip">{row.subject || '(no message)'}</span>
            <span className={`score tone-${row.tone}`}>{row.score}</span>
            <span className="byline muted">
              {row.verdict !== 'ship with follow-ups' && <VerdictTag row={row} />}
              {row.repository && <span className="tag">{row.repository}</span>}
              {(row.credit.excluded || row.credit.to) && (
                <span className="tag" title={row.credit.reason}>
                  {row.credit.excluded ? 'excluded' : 'reassigned'}
                </span>
              )}
              <span className="clip">{row.author}</span>
              <span>{ago(row.date)}</span>
            </span>
            {row.closeReads && <span className="reasons muted small">{row.closeReads}</span>}
          </button>
          {action?.(row)}
        </li>
      ))}
      {total > rows.length && <li className="muted small more">And {number(total - rows.length)} more.</li>}
    </ul>
  )
}
