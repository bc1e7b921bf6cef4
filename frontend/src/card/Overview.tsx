import type { JSX } from 'react'
import type { panel } from '../api'
import { Sentence } from '../shared/Sentence'

export function Overview({ card }: { card: panel.Card }): JSX.Element {
  const { details, keyChanges, breakingChanges } = card.overview
  return (
    <>
      <p>
        <Sentence>{details}</Sentence>
      </p>
      <ul className="bullets">
        {keyChanges.map((change, i) => (
          <li key={i}>
            <Sentence>{change}</Sentence>
          </li>
        ))}
        {breakingChanges.map((change, i) => (
          <li key={`breaking-${i}`}>
            <span className="tag tone-fair">breaking</span> <Sentence>{change}</Sentence>
          </li>
        ))}
      </ul>
      {card.body && (
        <details className="message">
          <summary>{card.head ? 'The commits’ messages' : 'The author’s message'}</summary>
          <pre>{card.body}</pre>
        </details>
      )}
    </>
  )
}
