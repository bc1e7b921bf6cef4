import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/bindings/Agents'
import type { agents, authorship, bindings, ingest, lifecycle } from '../../wailsjs/go/models'
import { refreshSettings } from '../settings/api'
import type { ReportData } from '../shared/api'
import { queryClient, type Mutation, type Query, type Result } from '../shared/queries'

export type Agent = agents.Agent
export type RunScope = bindings.RunScope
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

export function useRuns(scope: RunScope, onlyFailed: boolean, limit: number): Query<Run[]> {
  return useAgentsQuery(['runs', scope, onlyFailed, limit], () => go.Runs(scope, onlyFailed, limit))
}

export function useRun(id: string): Query<RunPage> {
  return useAgentsQuery(['run', id], () => go.Run(id))
}

export function useFailurePatterns(scope: RunScope, minCount: number): Query<FailurePattern[]> {
  return useAgentsQuery(['failures', scope, minCount], () => go.Failures(scope, minCount))
}

export function useFailureDigest(scope: RunScope): Query<string> {
  return useAgentsQuery(['digest', scope], () => go.FailureDigest(scope))
}

export function useAgentReport(scope: RunScope, kind: string): Query<ReportData> {
  return useAgentsQuery(['report', scope, kind], () => go.Insights(scope, kind))
}

export function useRunSearch(scope: RunScope, text: string): Query<Result<typeof go.Search>> {
  return useAgentsQuery(['search', scope, text], () => go.Search(scope, text))
}

export function usePauseIngest(): Mutation<void, boolean> {
  return useMutation({ mutationFn: go.PauseWatcher, onSettled: refreshAgents })
}

/** Deletes old snippets, or only counts them if given true. Settings shows the database's size, so it is refreshed. */
export function usePrune(): Mutation<Result<typeof go.Prune>, boolean> {
  return useMutation({ mutationFn: go.Prune, onSettled: refreshSettings })
}
