import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/bindings/Agents'
import type { authorship, ingest, lifecycle } from '../../wailsjs/go/models'
import { refreshSettings } from '../settings/api'
import type { ReportData } from '../shared/api'
import { queryClient, type Mutation, type Query, type Result } from '../shared/queries'

export type AgentsStatus = ingest.Status
export type FailurePattern = lifecycle.FailurePattern
export type HookStatus = ingest.HookStatus
export type IngestResult = ingest.Result
export type IngestStatus = ingest.WatcherState
export type Run = lifecycle.Run
export type RunPage = authorship.RunPage
export type Snippet = lifecycle.Snippet

export const pickTranscript = go.PickTranscript
export const ingestTranscripts = go.Ingest
export const followFolder = go.Follow
export const saveTranscript = go.SaveTranscript

const AGENTS = 'agents'

export function refreshAgents(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [AGENTS] })
}

/** Polls, because a hook is another process and sends no event. */
export function useAgentsStatus(): Query<AgentsStatus> {
  return useQuery({ queryKey: [AGENTS], queryFn: go.AgentsStatus, refetchInterval: 1000 })
}

/** A query that runs again whenever a transcript has been read. */
function useAgentsQuery<T>(key: unknown[], queryFn: () => Promise<T>): Query<T> {
  const { data: status } = useAgentsStatus()
  return useQuery({ queryKey: [AGENTS, status?.stamp, ...key], queryFn, placeholderData: keepPreviousData })
}

export function useRuns(filter: { agentType: string; onlyFailed: boolean }, limit: number): Query<Run[]> {
  return useAgentsQuery(['runs', filter, limit], () => go.Runs(filter, limit))
}

export function useRun(id: string): Query<RunPage> {
  return useAgentsQuery(['run', id], () => go.Run(id))
}

export function useFailurePatterns(days: number, minCount: number, agentType: string): Query<FailurePattern[]> {
  return useAgentsQuery(['failures', days, minCount, agentType], () => go.Failures(days, minCount, agentType))
}

export function useAgentReport(kind: string, agentType: string): Query<ReportData> {
  return useAgentsQuery(['report', kind, agentType], () => go.Insights(kind, agentType))
}

export function useRunSearch(text: string, agentType: string): Query<Result<typeof go.Search>> {
  const search = { text, agentType, searchType: 'all', limit: 50 }
  return useAgentsQuery(['search', search], () => go.Search(search))
}

export function usePauseIngest(): Mutation<void, boolean> {
  return useMutation({ mutationFn: go.PauseWatcher, onSettled: refreshAgents })
}

/** Deletes old snippets, or only counts them if given true. Settings shows the database's size, so it is refreshed. */
export function usePrune(): Mutation<Result<typeof go.Prune>, boolean> {
  return useMutation({ mutationFn: go.Prune, onSettled: refreshSettings })
}
