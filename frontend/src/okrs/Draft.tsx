import { useState, type JSX } from 'react'
import type { ChartPoint } from '../shared/api'
import { count } from '../shared/format'
import { Sentence } from '../shared/Sentence'
import { Notice } from '../shared/States'
import type { PlanPage } from './api'
import { Evidence, KindTag } from './parts'

interface DraftProps {
  page: PlanPage
  adopt: (resultIds: string[]) => void
  discard: () => void
  onPick: (pick: ChartPoint) => void
}

export function Draft({ page: { plan, view }, adopt, discard, onPick }: DraftProps): JSX.Element {
  const all = plan.objectives.flatMap(({ keyResults }) => keyResults.map(({ id }) => id))
  const templates = plan.templates ?? []
  const [chosen, setChosen] = useState(all)
  const toggle = (ids: string[], on: boolean): void =>
    setChosen([...chosen.filter((id) => !ids.includes(id)), ...(on ? ids : [])])
  return (
    <section className="plan" aria-label="Draft">
      <Notice>{`This is a draft, and changes no plan until you adopt it. ${view.basis}`}</Notice>
      {plan.remark && <Notice tone="fair">{plan.remark}</Notice>}
      {plan.narrative && <p className="narrative">{plan.narrative}</p>}
      {[...plan.objectives, ...templates].map(({ id, title, kind, why, keyResults }) => (
        <div key={id} className="objective">
          <label className="check">
            <input
              type="checkbox"
              checked={keyResults.some((result) => chosen.includes(result.id))}
              onChange={(event) =>
                toggle(
                  keyResults.map((result) => result.id),
                  event.target.checked,
                )
              }
            />
            <strong>{title}</strong>{' '}
            {templates.some((template) => template.id === id) ? (
              <span className="tag">template</span>
            ) : (
              <KindTag kind={kind} />
            )}
          </label>
          <p className="muted">
            <Sentence>{why}</Sentence>
          </p>
          {keyResults.map((result) => (
            <div key={result.id} className="result">
              <label className="check">
                <input
                  type="checkbox"
                  checked={chosen.includes(result.id)}
                  onChange={(event) => toggle([result.id], event.target.checked)}
                />
                <span>
                  <Sentence>{view.results[result.id]?.text ?? result.text}</Sentence>
                </span>
              </label>
              <p className="muted small steps">
                <Sentence>{result.steps.join(' ')}</Sentence>{' '}
                <Evidence result={view.results[result.id]} onPick={onPick} />
              </p>
            </div>
          ))}
        </div>
      ))}
      <div className="row">
        <button className="primary" disabled={chosen.length === 0} onClick={() => adopt(chosen)}>
          Adopt {count(chosen.length, 'key result')}
        </button>
        <button onClick={discard}>Discard the draft</button>
      </div>
    </section>
  )
}
