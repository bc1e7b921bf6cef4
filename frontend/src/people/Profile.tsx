import type { JSX } from 'react'
import type { CommitPage } from '../commits/api'
import { CommitLinks } from '../commits/CommitLinks'
import { QueryResult } from '../shared/QueryResult'
import type { ChartPoint } from '../shared/api'
import { count, number } from '../shared/format'
import { Listing } from '../shared/Listing'
import { Plot } from '../shared/Plot'
import { Sentence } from '../shared/Sentence'
import { Notice } from '../shared/States'
import { Table } from '../shared/Table'
import { useProfile, type Claim, type PeopleFilter, type PillarSummary } from './api'
import { Work } from './Work'

type OnPick = (pick: ChartPoint) => void

interface ProfileProps {
  person: string
  filter: PeopleFilter
  onPick: OnPick
  showUntil: (day: string) => void
}

export function Profile({ person, filter, onPick, showUntil }: ProfileProps): JSX.Element {
  const profile = useProfile(filter, person)
  return (
    <QueryResult query={profile} what="the profile">
      {({ view, work, examples, lastActive }) => (
        <div className="page" role="region" aria-label="Profile" tabIndex={0}>
          <p className="muted">
            <Sentence>{view.basis}</Sentence>{' '}
            {view.groups.map((group) => (
              <button
                key={group.title}
                className="link spaced"
                disabled={group.count === 0}
                onClick={() => onPick(group)}
              >
                {group.title}
              </button>
            ))}
          </p>
          {work.summary && <Work work={work} onPick={onPick} />}
          {view.caveat && (
            <Notice
              tone="fair"
              action={
                lastActive && (
                  <button className="link" onClick={() => showUntil(lastActive)}>
                    Show the period up to {lastActive}
                  </button>
                )
              }
            >
              {view.caveat}
            </Notice>
          )}
          {view.narrative && (
            <blockquote className="narrative">
              <p>{view.narrative}</p>
              <p className="muted small">{view.narrativeBy}</p>
            </blockquote>
          )}
          {!view.caveat && (
            <>
              <div className="grid">
                <Claims
                  title="Strengths"
                  tone="good"
                  none="No habit stands out from these commits."
                  claims={view.strengths}
                  {...{ examples, onPick }}
                />
                <Claims
                  title="Growth areas"
                  tone="fair"
                  none="The commits show none."
                  claims={view.growth}
                  {...{ examples, onPick }}
                />
              </div>
              <h2>Pillars</h2>
              <PillarTable pillars={view.pillarSummaries} onPick={onPick} />
              <p className="muted small">{view.reading}</p>
              <div className="grid">
                {view.plots.map((plot) => (
                  <Plot key={plot.title} plot={plot} onPick={onPick} />
                ))}
              </div>
            </>
          )}
          {view.kinds.rows.length > 0 && (
            <div className="grid">
              <Listing listing={view.kinds} plain onPick={onPick} />
              <Listing listing={view.areas} onPick={onPick} />
            </div>
          )}
          <Notice>{view.unseen}</Notice>
        </div>
      )}
    </QueryResult>
  )
}

interface ClaimsProps {
  title: string
  tone: string
  none: string
  claims: Claim[]
  examples: Record<string, CommitPage>
  onPick: OnPick
}

function Claims({ title, tone, none, claims, examples, onPick }: ClaimsProps): JSX.Element {
  return (
    <section className={`claims tone-${tone}`} aria-label={title}>
      <h2>{title}</h2>
      {claims.length === 0 && <p className="muted">{none}</p>}
      {claims.map((claim) => (
        <div key={claim.title} className="claim">
          <h3>{claim.title}</h3>
          <p>
            <Sentence>{claim.sentence}</Sentence>{' '}
            <button className="link" onClick={() => onPick(claim.pick)}>
              Show {count(claim.pick.count, 'change')}
            </button>
          </p>
          <CommitLinks page={examples[claim.pick.slice.group ?? ''] ?? { rows: [], total: 0 }} />
        </div>
      ))}
    </section>
  )
}

function PillarTable({ pillars, onPick }: { pillars: PillarSummary[]; onPick: OnPick }): JSX.Element {
  return (
    <div className="pillar-table">
      <Table
        head={['Pillar', 'Now, and its range', 'Changes', 'Before (changes)', 'Team’s median']}
        rows={pillars.map(({ label, value, interval, pick, previous, change, tone, team }) => [
          label,
          <>
            <strong>{value}</strong> <span className="muted">{interval}</span>
          </>,
          <button className="link" disabled={pick.count === 0} onClick={() => onPick(pick)}>
            {number(pick.count)}
          </button>,
          <>
            <span>{previous}</span> {change && <span className={`tag tone-${tone}`}>{change}</span>}
          </>,
          team,
        ])}
      />
    </div>
  )
}
