import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { ago, count } from '../shared/format'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { CopyButton } from '../shared/CopyButton'
import { Sentence } from '../shared/Sentence'
import { useFailureDigest, useFailurePatterns, type FailurePattern, type RunScope } from './api'

const MOST = 300

export function Failures({ scope }: { scope: RunScope }): JSX.Element {
  const [recurring, setRecurring] = useState(false)
  const patterns = useFailurePatterns(scope, recurring ? 2 : 1)
  const digest = useFailureDigest({ ...scope, inRepository: true })
  return (
    <div className="page">
      <div className="row">
        <label className="check">
          <input type="checkbox" checked={recurring} onChange={(event) => setRecurring(event.target.checked)} />
          Only those that recur
        </label>
        <span className="spacer" />
        {digest.data && <CopyButton text={digest.data}>Copy this repository’s for AGENTS.md</CopyButton>}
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
