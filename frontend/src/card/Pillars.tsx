import { useState, type JSX, type ReactNode } from 'react'
import { Field } from '../shared/Field'
import { parseHours } from '../shared/format'
import { keepInView } from '../shared/scrolling'
import { Sentence } from '../shared/Sentence'
import { enterHours, refreshReview, type Pillar, type Review } from './api'
import { Gauge } from './Gauge'
import { PlaceLink } from './places'

interface PillarsProps {
  review: Review
  show: (evaluationId: number) => void
}

export function Pillars({ review, show }: PillarsProps): JSX.Element {
  const { pillars } = review.view
  const [openKey, setOpenKey] = useState<string>()
  const open = pillars.find((pillar) => pillar.key === openKey)
  return (
    <>
      <div className="pillars">
        {pillars.map((pillar) => (
          <button
            key={pillar.key}
            className={`quiet pillar tone-${pillar.tone}`}
            aria-expanded={pillar === open}
            onClick={() => setOpenKey(pillar === open ? undefined : pillar.key)}
          >
            <Gauge fill={pillar.fill}>{pillar.assessed ? pillar.value : '–'}</Gauge>
            <strong>{pillar.label}</strong>
            <span className="muted">{pillar.assessed ? pillar.scale : pillar.value}</span>
          </button>
        ))}
      </div>
      {open ? (
        <Why key={open.key} pillar={open}>
          {open.key === 'actualTimeHours' && <RealTime review={review} show={show} />}
        </Why>
      ) : (
        <p className="muted small">
          Choose a pillar to see why it has its score, or the actual time to enter the real one.
        </p>
      )}
    </>
  )
}

function RealTime({ review, show }: PillarsProps): JSX.Element {
  const { hours, metrics } = review.view.card
  const save = async (value: string): Promise<void> => {
    await enterHours(review.id, parseHours(value))
    // Asking by id keeps a forced evaluation from being made once more.
    show(review.id)
    await refreshReview(review.id)
  }
  return (
    <Field
      label="The hours that it really took. They replace the estimate, and tune this repository’s other estimates."
      placeholder="Such as 1.5"
      value={hours?.entered ? String(metrics.actualTimeHours) : ''}
      save={save}
    />
  )
}

function Why({ pillar, children }: { pillar: Pillar; children: ReactNode }): JSX.Element {
  return (
    <div className="why" role="region" aria-label="Why this score">
      <h3 ref={keepInView}>Why this score: {pillar.label}</h3>
      <p className="muted">
        {pillar.meaning} {!pillar.assessed && 'No reviewer had evidence for it in this change, so it has no value.'}
      </p>
      {children}
      {pillar.reviewers.map((score) => (
        <table key={score.reviewer}>
          <thead>
            <tr>
              <th>{score.value}</th>
              <th>
                {score.reviewer}{' '}
                <span className="muted">
                  counts for {score.share}. {score.note}
                </span>
              </th>
            </tr>
          </thead>
          <tbody>
            {score.steps.map((step, i) => (
              <tr key={i}>
                <td className="muted">{step.effect}</td>
                <td>
                  <p>
                    <Sentence>{step.text}</Sentence> <PlaceLink place={step} short />
                  </p>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  )
}
