import { useMutation, useQuery } from '@tanstack/react-query'
import * as goModels from '../../wailsjs/go/bindings/Models'
import * as goReview from '../../wailsjs/go/bindings/Review'
import type { desktop, models } from '../../wailsjs/go/models'
import type { ReviewTarget } from '../card/api'
import { SETTINGS } from '../settings/api'
import { refreshLive, type Mutation, type Query, type Result } from '../shared/queries'

export type ModelBatch = desktop.ModelBatch
export type ModelChoice = models.Choice
export type ModelRun = desktop.ModelRun

export const cancelModel = goModels.CancelModel
export const renewPrices = goModels.RenewPrices
export const listModels = goModels.Models
export const testConnection = goModels.TestConnection
export const importBudget = goModels.ImportBudget
export const saveKey = goModels.SetKey

interface ModelRequest {
  target: ReviewTarget
  depth: string
  again: boolean
}

export function useModelChoice(): Query<ModelChoice> {
  // Every card asks for this, and stepping through commits changes no setting.
  return useQuery({ queryKey: [SETTINGS, 'model'], queryFn: goModels.ModelChoice, staleTime: 5000 })
}

export function useBatchEstimate(batch: ModelBatch): Query<Result<typeof goModels.EstimateModelBatch>> {
  return useQuery({ queryKey: ['estimate', batch], queryFn: () => goModels.EstimateModelBatch(batch) })
}

export function useRetrievalSummary(): Query<Result<typeof goReview.Retrieval>> {
  return useQuery({ queryKey: ['retrieval'], queryFn: goReview.Retrieval })
}

export function useRunModelBatch(): Mutation<void, ModelBatch> {
  return useMutation({ mutationFn: goModels.RunModelBatch, onSettled: refreshLive })
}

/** Gives the ID of the model's card, or 0 if the user cancelled. */
export function useAskModel(): Mutation<number, ModelRequest> {
  return useMutation({
    mutationFn: ({ target, depth, again }) => goModels.AskModel(target, depth, again),
    onSettled: refreshLive,
  })
}
