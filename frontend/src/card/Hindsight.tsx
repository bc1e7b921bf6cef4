import type { JSX } from 'react'
import { shortHash } from '../shared/format'
import { Sentence } from '../shared/Sentence'
import type { OutcomesData, RiskData } from './api'

export function Risk({ risk: { headline, reasons, basis } }: { risk: RiskData }): JSX.Element {
  return (
    <div className="hindsight">
      <p>{headline}</p>
      <ul className="bullets">
        {reasons.map((reason) => (
          <li key={reason}>
            <Sentence>{reason}</Sentence>
          </li>
        ))}
      </ul>
      <p className="muted small">{basis}</p>
    </div>
  )
}

interface WhatHappenedNextProps {
  outcome: OutcomesData
  openCommit: (hash: string) => void
}

export function WhatHappenedNext({
  outcome: { summary, events, note },
  openCommit,
}: WhatHappenedNextProps): JSX.Element {
  return (
    <div className="hindsight">
      <p>
        <Sentence>{summary}</Sentence>
      </p>
      {events.map(({ kind, tone, commit, subject, detail }) => (
        <p key={commit}>
          <span className={`tag tone-${tone}`}>{kind}</span>{' '}
          <button className="link place" onClick={() => openCommit(commit)}>
            {shortHash(commit)}
          </button>{' '}
          {subject}
          <br />
          <span className="muted small">{detail}</span>
        </p>
      ))}
      {note && <p className="muted small">{note}</p>}
    </div>
  )
}
