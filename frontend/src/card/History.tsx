import type { JSX } from 'react'
import type { service } from '../api'
import { dateAndTime, number } from '../shared/format'

interface HistoryProps {
  review: service.Review
  show: (id: number) => void
  evaluateAgain: () => void
}

export function History({ review, show, evaluateAgain }: HistoryProps): JSX.Element {
  const { method, card } = review.view
  return (
    <>
      <table className="history">
        <thead>
          <tr>
            <th>Evaluated</th>
            <th>Engine</th>
            <th>Score</th>
            <th>Convergence</th>
            <th>Verdict</th>
          </tr>
        </thead>
        <tbody>
          {review.history.map((past) => (
            <tr key={past.id} aria-current={past.id === review.id}>
              <td>
                {past.id === review.id ? (
                  dateAndTime(past.evaluatedAt)
                ) : (
                  <button className="link" onClick={() => show(past.id)}>
                    {dateAndTime(past.evaluatedAt)}
                  </button>
                )}
              </td>
              <td>
                {past.engine} v{past.ruleVersion}
              </td>
              <td>{past.score}</td>
              <td>
                {past.convergence} {past.lowConvergence && <span className="tag tone-fair">low</span>}
              </td>
              <td>{past.status === 'evaluated' ? past.recommendation : past.status}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="method">
        <p className="muted small">
          {method} Changed lines read: {number(card.linesRead.read)} of {number(card.linesRead.total)}.
        </p>
        <button onClick={evaluateAgain}>Evaluate again</button>
      </div>
    </>
  )
}
