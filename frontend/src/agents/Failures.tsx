import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { ago, count } from '../shared/format'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { PeriodSelect } from '../shared/PeriodSelect'
import { Sentence } from '../shared/Sentence'
import { useFailurePatterns, type FailurePattern } from './api'

const MOST = 300

export function Failures({ agentType }: { agentType: string }): JSX.Element {
  const [days, setDays] = useState(0)
  const [recurring, setRecurring] = useState(false)
  const patterns = useFailurePatterns(days, recurring ? 2 : 1, agentType)
  return (
    <div className="page">
      <div className="row">
        <PeriodSelect days={days} onChange={setDays} />
        <label className="check">
          <input type="checkbox" checked={recurring} onChange={(event) => setRecurring(event.target.checked)} />
          Only those that recur
        </label>
      </div>
      <QueryResult query={patterns} what="the failure patterns">
        {(all) => (
          <>
            <p className="muted">
              {count(all.length, 'pattern')},{' '}
              {all.length > MOST ? `of which these ${MOST} are the commonest` : 'the commonest first'}. An error is
              resolved when the same run goes on to do what the failed call set out to do.
            </p>
            <Patterns patterns={all.slice(0, MOST)} />
          </>
        )}
      </QueryResult>
    </div>
  )
}

export function Patterns({ patterns }: { patterns: FailurePattern[] }): JSX.Element {
  const { open } = useNavigation()
  return (
    <ul className="patterns">
      {patterns.map((pattern) => (
        <li key={pattern.id}>
          <div className="row">
            <span className="tag tone-fair">{pattern.failureMode.replaceAll('_', ' ')}</span>
            <strong>{count(pattern.occurrenceCount, 'time')}</strong>
            <span>{Math.round(100 * pattern.resolutionRate)}% resolved</span>
            <span className="muted">{[pattern.agentType, pattern.tool].filter(Boolean).join(' · ')}</span>
            <span className="spacer" />
            <button className="link small" onClick={() => open(linkTo.run(pattern.lastAgentId))}>
              Last seen {ago(pattern.lastSeen)}
            </button>
          </div>
          <code>{pattern.rootCause}</code>
          {pattern.recoveryStrategy ? (
            <>
              <p>
                <strong>What worked</strong> ({count(pattern.strategyUses, 'time')}):{' '}
                <Sentence>{pattern.recoveryStrategy}</Sentence>.
              </p>
              <p className="muted small">For example: {pattern.recoveryExample}</p>
            </>
          ) : (
            <p className="muted">No recovery has been seen.</p>
          )}
        </li>
      ))}
    </ul>
  )
}
