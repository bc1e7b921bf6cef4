import type { JSX } from 'react'
import { Sentence } from '../shared/Sentence'
import { Notice } from '../shared/States'
import type { CardData } from './api'

export function Overview({ card }: { card: CardData }): JSX.Element {
  const { failure, summary, details, keyChanges, breakingChanges } = card.overview
  return (
    <>
      {failure && <Notice tone="fair">{failure}</Notice>}
      <p>
        {card.engine !== 'builtin' && !failure && (
          <strong>
            <Sentence>{summary}</Sentence>{' '}
          </strong>
        )}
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
