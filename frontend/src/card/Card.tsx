import { ArrowLeft, FilePlus } from 'lucide-react'
import { useLayoutEffect, useRef, useState, type JSX, type ReactNode } from 'react'
import { HotspotsTouched } from '../codemap/HotspotsTouched'
import { DocumentChanges } from '../documents/Checklist'
import { ExportButton, REPORT_FORMATS } from '../export/Export'
import type { PlotData } from '../shared/api'
import { Plot } from '../shared/Plot'
import { Notice } from '../shared/States'
import { Table } from '../shared/Table'
import { useSettled } from '../shared/useSettled'
import type { CardView, Review } from './api'
import { Diff } from './Diff'
import { Findings } from './Findings'
import { Header } from './Header'
import { WhatHappenedNext, Risk } from './Hindsight'
import { History } from './History'
import { Overview } from './Overview'
import { Pillars } from './Pillars'
import { ShowPlace, FocusedPlace, type Place } from './places'
import { Sources } from './Sources'
import { Timeline } from './Timeline'

const FIRST = ['Overview', 'Pillars', 'Findings', 'Documents', 'Risk', 'What happened next']

/** Each stands right under a kindred section, so the bar at the top needs no button for it. */
const FOLLOWERS = ['What happened next', 'Convergence', 'Cost']

type Section = [title: string, content: JSX.Element | false | undefined]

interface CardProps {
  review: Review
  modelBar?: JSX.Element
  openCommit: (hash: string) => void
  showEvaluation: (id: number) => void
  evaluateAgain?: () => void
  /** Asks for a coverage report or a SARIF file, and evaluates the work with it. */
  addReport?: () => void
  goBack?: (() => void) | undefined
  /** More buttons for the bar at the top. */
  children?: ReactNode
}

export function Card({
  review,
  modelBar,
  openCommit,
  showEvaluation,
  evaluateAgain,
  addReport,
  goBack,
  children,
}: CardProps): JSX.Element {
  const article = useRef<HTMLElement>(null)
  // The frame outlives each card, since WebKit paints the whole window for a new scroller.
  useLayoutEffect(() => {
    article.current?.scrollTo(0, 0)
  }, [review.original])
  const { view } = review
  const { card } = view
  const discussed = view.timeline.length > 0

  const sections: Section[] = [
    ['Overview', discussed && <Overview card={card} />],
    ['Pillars', view.pillars.some((pillar) => pillar.assessed) && <Pillars review={review} show={showEvaluation} />],
    ['Findings', (discussed || card.findings.length > 0) && <Findings review={review} show={showEvaluation} />],
    ['Documents', card.documents && <DocumentChanges changes={card.documents} />],
    ['Risk', view.risk.headline !== '' && <Risk risk={view.risk} />],
    [
      'What happened next',
      view.whatHappenedNext.summary !== '' && (
        <WhatHappenedNext outcome={view.whatHappenedNext} openCommit={openCommit} />
      ),
    ],
    ['Conversation', discussed && <Timeline view={view} />],
    ['Convergence', review.chart && <Convergence plot={review.chart} view={view} />],
    ['Diff', card.files.length > 0 && <Diff id={review.id} view={view} />],
    ['Sources', discussed && <Sources review={review} />],
    ['Cost', view.spending.length > 0 && <Cost view={view} />],
    ['Evaluations', <History review={review} show={showEvaluation} evaluateAgain={evaluateAgain} />],
  ]
  const badges: Partial<Record<string, number>> = {
    Findings: card.findings.length,
    Conversation: view.timeline.flatMap((round) => round.examinations).length,
  }
  const shown = sections.filter(([, content]) => content)

  return (
    <>
      <nav className="card-nav" aria-label="Sections of the card">
        {shown
          .filter(([title]) => !FOLLOWERS.includes(title))
          .map(([title]) => (
            <button
              key={title}
              className="quiet"
              onClick={() => article.current?.querySelector(`section[aria-label='${title}']`)?.scrollIntoView()}
            >
              {title}
              {Boolean(badges[title]) && <span className="tag">{badges[title]}</span>}
            </button>
          ))}
        <span className="spacer" />
        {addReport && (
          <button
            className="quiet"
            aria-label="Add coverage or SARIF…"
            title="Add coverage or SARIF…"
            onClick={addReport}
          >
            <FilePlus />
          </button>
        )}
        <ExportButton
          quiet
          title="this card"
          formats={[...REPORT_FORMATS, 'codewave']}
          what={{ subject: 'card', evaluationId: review.id }}
        />
        {children}
      </nav>
      <article ref={article} className="card" aria-label="Report card" tabIndex={0}>
        <Body key={review.original} sections={shown}>
          {goBack && (
            <button className="quiet back" onClick={goBack}>
              <ArrowLeft /> Back to the card that led here
            </button>
          )}
          {review.superseded > 0 && (
            <Notice
              action={
                <button className="link" onClick={() => showEvaluation(review.superseded)}>
                  Show the latest
                </button>
              }
            >
              This is an earlier evaluation.
            </Notice>
          )}
          <Header review={review} openCommit={openCommit}>
            <HotspotsTouched evaluationId={review.id} />
            {modelBar}
          </Header>
        </Body>
      </article>
    </>
  )
}

function Body({ sections, children }: { sections: Section[]; children: ReactNode }): JSX.Element {
  const [place, setPlace] = useState<Place>()
  // What lies far down is slow to draw, and someone stepping quickly through commits never sees it.
  const lingered = useSettled(true, 150, false)
  return (
    <ShowPlace value={setPlace}>
      <FocusedPlace value={place}>
        {children}
        {sections
          .filter(([title]) => lingered || FIRST.includes(title))
          .map(([title, content]) => (
            <section key={title} aria-label={title}>
              <h2>{title}</h2>
              {content}
            </section>
          ))}
      </FocusedPlace>
    </ShowPlace>
  )
}

function Convergence({ plot, view }: { plot: PlotData; view: CardView }): JSX.Element {
  const figures = view.timeline.map((round, i) => `round ${i + 1}: ${round.convergence}`).join(', ')
  // In WebKit, taking SVG text out of the page doubles the time that the next card takes.
  return <Plot deferred plot={plot} label={`Convergence in ${figures}`} />
}

function Cost({ view }: { view: CardView }): JSX.Element {
  return (
    <>
      <Table
        words={1}
        head={['Asked by', 'Calls', 'Tokens in', 'Tokens out', 'Cost']}
        rows={view.spending.map(({ who, calls, input, output, cost }) => [who, calls, input, output, cost])}
      />
      <p className="muted small">{view.budget}</p>
    </>
  )
}
