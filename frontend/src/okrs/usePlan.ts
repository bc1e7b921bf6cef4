import { useRef, useState } from 'react'
import { useAutosave, type Autosave } from '../shared/useAutosave'
import { checkPlan, savePlan, type KeyResult, type Objective, type Plan } from './api'

export interface PlanState {
  plan: Plan
  /** Edits that follow one another in the same `field` are undone together. */
  edit: (change: (plan: Plan) => Plan, field?: string) => void
  /** Edits, unless that would make the plan invalid: then it throws the reason. */
  editChecked: (change: (plan: Plan) => Plan) => Promise<void>
  undo: (() => void) | undefined
  redo: (() => void) | undefined
  autosave: Autosave<Plan>
}

interface Steps {
  past: Plan[]
  plan: Plan
  future: Plan[]
  field?: string | undefined
}

/** Holds a plan while it is edited, with its undo steps, and saves each change. */
export function usePlan(id: number, stored: Plan): PlanState {
  const [steps, setSteps] = useState<Steps>({ past: [], plan: stored, future: [] })
  // An edit that waited for the backend must build on those made meanwhile.
  const latest = useRef(steps)
  const autosave = useAutosave((plan: Plan) => savePlan(id, plan))
  const go = (next: Steps): void => {
    latest.current = next
    setSteps(next)
    autosave.put(next.plan)
  }
  const edit: PlanState['edit'] = (change, field) => {
    const now = latest.current
    go({
      past: field && field === now.field ? now.past : [...now.past, now.plan],
      plan: change(now.plan),
      future: [],
      field,
    })
  }
  const { past, plan, future } = steps
  const [before, after] = [past.at(-1), future[0]]
  return {
    plan,
    edit,
    autosave,
    editChecked: async (change) => {
      const [problem] = await checkPlan(change(latest.current.plan))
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
