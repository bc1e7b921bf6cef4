import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { count, shortHash } from '../shared/format'
import { useAggregateTask } from '../shared/queries'
import { Sentence } from '../shared/Sentence'
import { Empty, Notice, Problem } from '../shared/States'
import { decideConstraint, useConstraints, type ConstraintData } from './api'

const TONES: Partial<Record<string, string>> = { proposed: 'fair', approved: 'good' }

export function Proposals(): JSX.Element {
  return (
    <QueryResult query={useConstraints()} what="the proposals">
      {(constraints) =>
        constraints.length === 0 ? (
          <Empty title="Nothing is proposed">
            <p>
              Three like marks on findings, or two if one is critical, make a proposal to mute a rule or to instruct a
              reviewer. Nothing changes until you approve it.
            </p>
          </Empty>
        ) : (
          <div className="page">
            <p className="muted">
              Only an approved proposal has any effect. Approving or withdrawing a mute scores the history again.
            </p>
            {constraints.map((constraint) => (
              <Constraint key={constraint.id} constraint={constraint} />
            ))}
          </div>
        )
      }
    </QueryResult>
  )
}

function Constraint({ constraint }: { constraint: ConstraintData }): JSX.Element {
  const { id, state, rule, folder, text, evidence, against, agentRole } = constraint
  const [wording, setWording] = useState(rule ? folder : text)
  const change = useAggregateTask()
  const decide = (to: string): void =>
    change.mutate(() => decideConstraint({ id, state: to, ...(to === 'approved' && { wording }) }))
  return (
    <section className="constraint" aria-label={`Constraint ${id}`}>
      <h2>
        <Sentence>{rule ? text : `Instruct the ${agentRole}, when a model reviews.`}</Sentence>{' '}
        <span className={`tag tone-${TONES[state] ?? 'neutral'}`}>{state}</span>
      </h2>
      <ul className="muted">
        {evidence.map((mark) => (
          <li key={mark.target + mark.key}>
            <code>{shortHash(mark.target)}</code> <Sentence>{mark.message}</Sentence> Marked {mark.judgement}
            {mark.reason ? `: ${mark.reason}` : '.'}
          </li>
        ))}
      </ul>
      {against > 0 && (
        <Notice tone="fair">{`It would also hide the like of ${count(against, 'useful finding')}.`}</Notice>
      )}
      {state === 'approved' ? (
        <>
          {!rule && <p>{text}</p>}
          <div className="row">
            <button disabled={change.isPending} onClick={() => decide('withdrawn')}>
              Withdraw
            </button>
          </div>
        </>
      ) : (
        <>
          <label className="field">
            {rule ? 'Only in this folder; leave it empty for the whole repository' : 'The instruction'}
            <input value={wording} onChange={(event) => setWording(event.target.value)} />
          </label>
          <div className="row">
            <button className="primary" disabled={change.isPending} onClick={() => decide('approved')}>
              Approve
            </button>
            {state === 'proposed' && (
              <button disabled={change.isPending} onClick={() => decide('declined')}>
                Decline
              </button>
            )}
          </div>
        </>
      )}
      <Problem error={change.error} />
    </section>
  )
}
