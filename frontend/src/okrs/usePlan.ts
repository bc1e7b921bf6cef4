import { useState } from 'react'
import { readError } from '../shared/errors'
import { refreshAggregates } from '../shared/queries'
import { useAutosave, type Autosave } from '../shared/useAutosave'
import { useLatest } from '../shared/useLatest'
import { checkPlan, savePlan, type KeyResult, type Objective, type Plan, type PlanPage } from './api'

export interface PlanState {
  plan: Plan
  /** Edits that follow one another in the same `field` are undone together. */
  edit: (change: (plan: Plan) => Plan, field?: string) => void
  /** Edits, unless that would make the plan invalid: then it throws the reason. */
  editChecked: (change: (plan: Plan) => Plan) => Promise<void>
  undo: (() => void) | undefined
  redo: (() => void) | undefined
  autosave: Autosave<Plan>
  /** Is set while a version from another window keeps this one from being saved. Undo then brings this one back. */
  showTheirs: (() => void) | undefined
}

interface Steps {
  past: Plan[]
  plan: Plan
  future: Plan[]
  field?: string | undefined
}

/** Holds a plan while it is edited, with its undo steps, and saves each change. */
export function usePlan(stored: PlanPage): PlanState {
  const [steps, setSteps] = useState<Steps>({ past: [], plan: stored.plan, future: [] })
  const [seenVersion, setSeenVersion] = useState(stored.version)
  // An edit or a save that waited for the backend must build on those made meanwhile.
  const stepsRef = useLatest(steps)
  const versionRef = useLatest(seenVersion)
  const see = (version: number): void => {
    versionRef.current = version
    setSeenVersion(version)
  }
  const autosave = useAutosave((plan: Plan) =>
    savePlan(stored.id, versionRef.current, plan).then(see).finally(refreshAggregates),
  )
  if (stored.version > seenVersion && autosave.state === 'saved') {
    setSeenVersion(stored.version)
    setSteps({ past: [], plan: stored.plan, future: [] })
  }
  const go = (next: Steps): void => {
    stepsRef.current = next
    setSteps(next)
    autosave.put(next.plan)
  }
  const edit: PlanState['edit'] = (change, field) => {
    const now = stepsRef.current
    go({
      past: field && field === now.field ? now.past : [...now.past, now.plan],
      plan: change(now.plan),
      future: [],
      field,
    })
  }
  const showTheirs = (): void => {
    see(stored.version)
    edit(() => stored.plan)
  }
  const { past, plan, future } = steps
  const [before, after] = [past.at(-1), future[0]]
  return {
    plan,
    edit,
    autosave,
    showTheirs: readError(autosave.error).isConflict ? showTheirs : undefined,
    editChecked: async (change) => {
      const [problem] = await checkPlan(change(stepsRef.current.plan))
      if (problem) throw new Error(problem.message)
      edit(change)
    },
    undo: before && (() => go({ past: past.slice(0, -1), plan: before, future: [plan, ...future] })),
    redo: after && (() => go({ past: [...past, plan], plan: after, future: future.slice(1) })),
  }
}

export function withObjective(id: string, change: (objective: Objective) => Partial<Objective>): (plan: Plan) => Plan {
  return (plan) => ({
    ...plan,
    objectives: plan.objectives.map((one) => (one.id === id ? { ...one, ...change(one) } : one)),
  })
}

export function withResult(id: string, changed: Partial<KeyResult>): (plan: Plan) => Plan {
  return (plan) => ({
    ...plan,
    objectives: plan.objectives.map((objective) => ({
      ...objective,
      keyResults: objective.keyResults.map((one) => (one.id === id ? { ...one, ...changed } : one)),
    })),
  })
}
