import { useMutation } from '@tanstack/react-query'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { useState, type JSX, type ReactNode } from 'react'
import type { ChartPoint } from '../shared/api'
import { Field } from '../shared/Field'
import { Plot } from '../shared/Plot'
import { Prose } from '../shared/Prose'
import { Notice, Problem } from '../shared/States'
import { suggestResult, type KeyResult, type Metric, type ResultProgress } from './api'
import { Evidence, StatusTag } from './parts'
import { withResult, type PlanState } from './usePlan'

const STATUSES = ['waiting', 'on track', 'at risk', 'off track', 'done']

interface ResultEditorProps {
  planId: number
  result: KeyResult
  /** How it stood when the plan was last saved. */
  standing: ResultProgress | undefined
  state: PlanState
  metrics: Metric[]
  onPick: (pick: ChartPoint) => void
  /** The buttons that move and delete it. */
  children: ReactNode
}

export function ResultEditor(props: ResultEditorProps): JSX.Element {
  const { result, standing, state, onPick, children } = props
  const [open, setOpen] = useState(!standing)
  // Until it is reworded, the text follows the numbers. While it is being emptied, it must stay empty.
  const [typing, setTyping] = useState(false)
  const automatic = result.metric === 'manual' || typing ? '' : (standing?.text.replaceAll('`', '') ?? '')
  return (
    <div className="result" role="group" aria-label="Key result">
      <div className="entry" onBlur={() => setTyping(false)}>
        <button className="quiet" aria-label="Details" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? <ChevronDown /> : <ChevronRight />}
        </button>
        <Prose
          label="Wording"
          className="bare"
          placeholder="What will be true when it is done"
          value={result.text || automatic}
          onChange={(text) => {
            setTyping(true)
            state.edit(withResult(result.id, { text }), result.id)
          }}
        />
        <StatusTag result={standing} />
        {children}
      </div>
      <div className="under">
        {standing?.target && (
          <p className="muted small">
            Baseline {standing.baseline} · target {standing.target} · so far {standing.current}
            {standing.evidence.count > 0 && ' · '}
            <Evidence result={standing} onPick={onPick} />
          </p>
        )}
        {standing?.rebased && <Notice tone="fair">{standing.rebased}</Notice>}
        {standing?.plot && <Plot plot={standing.plot} label={`Progress. ${standing.plot.spoken}`} />}
        {open && <Details {...props} />}
      </div>
    </div>
  )
}

function Details({ planId, result, state: { plan, edit, editChecked }, metrics }: ResultEditorProps): JSX.Element {
  const metric = metrics.find(({ id }) => id === result.metric)
  // Only a draft can give a key result its place.
  const offered = metrics.filter((one) => one.group !== 'Places' || one === metric)
  const choosing = useMutation({
    mutationFn: (id: string) => suggestResult(planId, id),
    onSuccess: ({ metric: id, target, evidence, steps }) => {
      const kept = id === 'manual' || result.text !== ''
      edit(withResult(result.id, { metric: id, place: '', target, evidence, steps: kept ? result.steps : steps }))
    },
  })
  const saveTarget = (typed: string, scale: number): Promise<void> => {
    const value = /^\s*[-−]?\d*[.,]?\d+\s*%?\s*$/.test(typed)
      ? parseFloat(typed.replace(',', '.').replace('−', '-'))
      : NaN
    // JSON has no NaN, so this arrives as no target, and is refused with the range that one must be in.
    return editChecked(withResult(result.id, { target: value / scale }))
  }
  return (
    <div className="details">
      <label className="field">
        Metric
        <select value={result.metric} onChange={(event) => choosing.mutate(event.target.value)}>
          <option value="manual">Manual: the status is set by hand</option>
          {[...new Set(offered.map(({ group }) => group))].map((group) => (
            <optgroup key={group} label={group}>
              {offered
                .filter((one) => one.group === group)
                .map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </label>
      {metric ? (
        <Field
          key={metric.id}
          label={`Target (${metric.unit})`}
          placeholder=""
          value={String(Number(((result.target ?? 0) * metric.scale).toFixed(2)))}
          save={(typed) => saveTarget(typed, metric.scale)}
        />
      ) : (
        <label className="field">
          Status
          <select
            value={result.status || 'waiting'}
            onChange={(event) => edit(withResult(result.id, { status: event.target.value }))}
          >
            {STATUSES.map((status) => (
              <option key={status}>{status}</option>
            ))}
          </select>
        </label>
      )}
      <Field
        label="Due"
        placeholder={plan.end}
        value={result.due}
        save={(due) => editChecked(withResult(result.id, { due: due.trim() }))}
      />
      <Problem error={choosing.error} />
      <Prose
        label="Steps, one on each line"
        value={result.steps.join('\n')}
        onChange={(steps) => edit(withResult(result.id, { steps: steps.split('\n') }), `steps ${result.id}`)}
      />
      <Prose
        label="Notes"
        value={result.notes}
        onChange={(notes) => edit(withResult(result.id, { notes }), `notes ${result.id}`)}
      />
    </div>
  )
}
