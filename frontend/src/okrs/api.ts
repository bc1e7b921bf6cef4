import { useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/bindings/Plans'
import type { growth, okr } from '../../wailsjs/go/models'
import type { PeopleFilter } from '../people/api'
import { useAggregate, type Query, type Result } from '../shared/queries'

export type BoardRow = growth.BoardRow
export type KeyResult = okr.KeyResult
export type Metric = growth.Metric
export type PlanPage = growth.PlanPage
export type ResultProgress = growth.Result

/** Wails declares classes for these, but sends and takes plain data. */
type PlainData<T> = Omit<T, 'convertValues'>
export type Objective = PlainData<okr.Objective>
export type Plan = Omit<PlainData<okr.Plan>, 'objectives'> & { objectives: Objective[] }

export const draftPlan = go.Draft
export const adoptDraft = go.Adopt
export const createPlan = go.NewPlan
export const savePlan = go.SavePlan
export const checkPlan = go.CheckPlan
export const setPlanDeleted = go.SetPlanDeleted
export const suggestResult = go.SuggestResult

export function useOKRs(filter: PeopleFilter, person: string): Query<Result<typeof go.OKRs>> {
  return useAggregate(['okrs', filter.everywhere, person], () => go.OKRs(filter, person))
}

export function useBoard(filter: PeopleFilter): Query<BoardRow[]> {
  return useAggregate(['board', filter], () => go.Board(filter))
}

export function usePlanVersions(id: number): Query<Result<typeof go.PlanVersions>> {
  return useQuery({ queryKey: ['planVersions', id], queryFn: () => go.PlanVersions(id) })
}
