import { useState, type JSX } from 'react'
import type { CommitFilter } from '../commits/api'
import { Dialog } from '../shared/Dialog'
import { Notice, Problem } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { useBatchEstimate, useModelChoice, type ModelBatch } from './api'
import { DepthSelect } from './DepthSelect'

interface BatchDialogProps {
  filter: CommitFilter
  run: (batch: ModelBatch) => void
  onClose: () => void
}

export function BatchDialog({ filter, run, onClose }: BatchDialogProps): JSX.Element {
  const { data: choice } = useModelChoice()
  const [form, setForm] = useState({ count: '10', depth: 'normal', cap: '' })
  const settled = useSettled(form, 250)
  const batch = { filter, count: Math.trunc(Number(settled.count)), depth: settled.depth, maxCost: Number(settled.cap) }
  const estimate = useBatchEstimate(batch)
  return (
    <Dialog
      label="Review commits with the model"
      onClose={onClose}
      onSubmit={() => {
        run(batch)
        onClose()
      }}
    >
      <h2>Review commits with the model</h2>
      <p className="muted">{choice?.disclosure}</p>
      <label className="field">
        Commits from the top of the list, as it is filtered
        <input
          type="number"
          min={1}
          required
          value={form.count}
          onChange={(event) => setForm({ ...form, count: event.target.value })}
        />
      </label>
      <label className="field">
        Depth
        <DepthSelect value={form.depth} onChange={(depth) => setForm({ ...form, depth })} />
      </label>
      <label className="field">
        Spend at most, in US dollars
        <input
          type="number"
          min={0.01}
          step={0.01}
          placeholder="No cap"
          value={form.cap}
          onChange={(event) => setForm({ ...form, cap: event.target.value })}
        />
      </label>
      {estimate.isError ? (
        <Problem error={estimate.error} />
      ) : (
        <Notice>{estimate.data?.sentence ?? 'Estimating…'}</Notice>
      )}
      <footer>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button className="primary" disabled={form !== settled || !estimate.data?.calls}>
          Send them
        </button>
      </footer>
    </Dialog>
  )
}
