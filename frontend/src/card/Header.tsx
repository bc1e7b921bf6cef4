import type { JSX, ReactNode } from 'react'
import { AuthoringRuns } from '../agents/AuthoringRuns'
import { count, dateAndTime, shortHash } from '../shared/format'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { Sentence } from '../shared/Sentence'
import { Notice } from '../shared/States'
import { openInBrowser, type Review } from './api'
import { CloseReads } from './CloseReads'
import { Gauge } from './Gauge'

interface HeaderProps {
  review: Review
  openCommit: (hash: string) => void
  children: ReactNode
}

export function Header({ review, openCommit, children }: HeaderProps): JSX.Element {
  const { card, verdict, title } = review.view
  return (
    <header>
      <h1>{title}</h1>
      <Byline review={review} />
      {card.commits && (
        <details className="card-commits">
          <summary>Reviewed as one change: {count(card.commits.length, 'commit')} that landed together</summary>
          <ul>
            {card.commits.map(({ commit, subject }) => (
              <li key={commit}>
                <button className="link place" onClick={() => openCommit(commit)}>
                  {shortHash(commit)}
                </button>{' '}
                {subject}
              </li>
            ))}
          </ul>
        </details>
      )}
      <div className={`verdict tone-${verdict.tone}`}>
        <Gauge fill={(card.metrics.commitScore ?? 0) / 10}>{verdict.score}</Gauge>
        <div>
          <strong>{verdict.label}</strong>
          <p>
            <Sentence>{verdict.because}</Sentence>
          </p>
          <p className="muted small">{verdict.basis}</p>
        </div>
      </div>
      <CloseReads reads={card.closeRead} />
      {review.view.coverage && <Notice>{`${review.view.coverage} The diff marks any that did not.`}</Notice>}
      {review.view.rescored && <Notice>{review.view.rescored}</Notice>}
      {review.staysLow && (
        <Notice tone="fair">
          Convergence stays low from one evaluation to the next. The reviewers see this change differently, so it is
          worth talking over.
        </Notice>
      )}
      {card.merge && (
        <Notice>This merge is compared with its first parent, so it shows other people’s work too.</Notice>
      )}
      {review.sameChange.length > 0 && (
        <Notice>
          The same edits, as a rebase or cherry-pick makes, are also in{' '}
          {review.sameChange.map((hash) => (
            <button key={hash} className="link place" onClick={() => openCommit(hash)}>
              {shortHash(hash)}&nbsp;
            </button>
          ))}
        </Notice>
      )}
      <AuthoringRuns runs={review.authoringRuns} />
      {card.limits.map((limit) => (
        <Notice key={limit}>{limit}</Notice>
      ))}
      {children}
    </header>
  )
}

function Byline({ review }: { review: Review }): JSX.Element {
  const { card } = review.view
  const { open } = useNavigation()
  return (
    <p className="card-byline muted">
      {card.commit && <span title={card.commit}>{shortHash(card.commit)}</span>}
      {card.head && !card.commit && (
        <span>
          {count(card.commitCount ?? 0, 'commit')}, {shortHash(card.base ?? '')}...{shortHash(card.head)}
        </span>
      )}
      {card.author.name && (
        <span>
          <button
            className="link"
            title={`Show the profile of ${card.author.email}`}
            onClick={() => open(linkTo.profile(review.authorKey))}
          >
            {card.author.name}
          </button>
        </span>
      )}
      {review.coAuthors.map(({ name, tool }, i) => (
        <span key={i}>
          with {name} {tool && <span className="tag">tool</span>}
        </span>
      ))}
      {card.assistedBy.length > 0 && <span>assisted by {card.assistedBy.join(', ')}</span>}
      <span>{dateAndTime(card.date)}</span>
      {review.pullRequestUrl && (
        <span>
          <button className="link" title={review.pullRequestUrl} onClick={() => openInBrowser(review.pullRequestUrl)}>
            Pull request #{card.pullRequest}
          </button>
        </span>
      )}
    </p>
  )
}
