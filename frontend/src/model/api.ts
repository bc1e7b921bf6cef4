import { useMutation, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/main/App'
import type { service } from '../../wailsjs/go/models'
import type { ReviewTarget } from '../card/api'
import { SETTINGS } from '../settings/api'
import { refreshLive, type Mutation, type Query, type Result } from '../shared/queries'

export type ModelBatch = service.ModelBatch
export type ModelChoice = service.ModelChoice
export type ModelRun = service.ModelRun

export const cancelModel = go.CancelModel
export const listModels = go.Models
export const testConnection = go.TestConnection
export const importBudget = go.ImportBudget
export const saveKey = go.SetKey

interface ModelRequest {
  target: ReviewTarget
  depth: string
  again: boolean
}

export function useModelChoice(): Query<ModelChoice> {
  // Every card asks for this, and stepping through commits changes no setting.
  return useQuery({ queryKey: [SETTINGS, 'model'], queryFn: go.ModelChoice, staleTime: 5000 })
}

export function useBatchEstimate(batch: ModelBatch): Query<Result<typeof go.EstimateModelBatch>> {
  return useQuery({ queryKey: ['estimate', batch], queryFn: () => go.EstimateModelBatch(batch) })
}

export function useRetrievalSummary(): Query<Result<typeof go.Retrieval>> {
  return useQuery({ queryKey: ['retrieval'], queryFn: go.Retrieval })
}

export function useRunModelBatch(): Mutation<void, ModelBatch> {
  return useMutation({ mutationFn: go.RunModelBatch, onSettled: refreshLive })
}

export function useAskModel(onReviewed: (evaluationId: number) => void): Mutation<number, ModelRequest> {
  return useMutation({
    mutationFn: ({ target, depth, again }) => go.AskModel(target, depth, again),
    onSuccess: (id) => {
      if (id) onReviewed(id)
    },
    onSettled: refreshLive,
  })
}
