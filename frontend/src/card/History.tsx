import type { JSX } from 'react'
import { dateAndTime } from '../shared/format'
import { Table } from '../shared/Table'
import type { Review } from './api'

interface HistoryProps {
  review: Review
  show: (id: number) => void
  evaluateAgain: (() => void) | undefined
}

export function History({ review, show, evaluateAgain }: HistoryProps): JSX.Element {
  const { method, card } = review.view
  return (
    <>
      <Table
        head={['Evaluated', 'Engine', 'Score', 'Convergence', 'Verdict']}
        current={review.history.findIndex((past) => past.id === review.id)}
        rows={review.history.map((past) => [
          past.id === review.id ? (
            dateAndTime(past.evaluatedAt)
          ) : (
            <button className="link" onClick={() => show(past.id)}>
              {dateAndTime(past.evaluatedAt)}
            </button>
          ),
          past.ruleVersion ? `${past.engine} v${past.ruleVersion}` : past.engine,
          past.score,
          <>
            {past.convergence} {past.lowConvergence && <span className="tag tone-fair">low</span>}
          </>,
          past.verdict,
        ])}
      />
      <div className="method">
        <p className="muted small">{method}</p>
        {evaluateAgain && !card.model && <button onClick={evaluateAgain}>Evaluate again</button>}
      </div>
    </>
  )
}
