openapi: 3.1.0
info:
  title: See It Think
  version: 1.0.0
  description: >-
    Every route, field and event; api.md explains how they fit together. Replies may gain fields, and streams may gain
    types of event. In a request to /api/, an unknown field is an error, and null is the same as leaving a field out.
    Positions count an answer's tokens from 0.
  license: {name: MIT, identifier: MIT}
servers:
- {url: 'http://127.0.0.1:7337'}
security:
- {secret: []}
tags:
- {name: Labs, description: Passages and looking inside need the built-in engine.}
- {name: Storage, description: 'Of these, only opening a conversation needs a model.'}
paths:
  /api/model:
    get:
      operationId: getModel
      summary: The state of the model
      tags: [Model]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Status'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postModel
      summary: Switch models
      description: Meanwhile the status stays `ready` and has `switching`. After a failure it has `error`.
      tags: [Model]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SwitchRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/model/use:
    post:
      operationId: postModelUse
      summary: Switch to a model, and wait until it is ready
      description: Nothing is loaded if the model is in use and no `precision` is given. Loading goes on if the caller leaves.
      tags: [Model]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/UseModelRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Status'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/compare:
    post:
      operationId: postCompare
      summary: Put one question to several models, in turn
      description: >-
        A job does the work, and reports in `compare` events. The model in use goes first, and is in use again at the
        end. One comparison runs at a time.
      tags: [Model]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CompareRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/ComparisonStarted'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/compare/stop:
    post:
      operationId: postCompareStop
      summary: Stop the comparison, and put the first model back
      tags: [Model]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/model/retry:
    post:
      operationId: postModelRetry
      summary: Load again after a failure
      description: It also loads the model after `--no-model`.
      tags: [Model]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/model/cancel:
    post:
      operationId: postModelCancel
      summary: Give up loading
      tags: [Model]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/models:
    get:
      operationId: getModels
      summary: The models to switch to
      tags: [Model]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ModelList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/models/describe:
    post:
      operationId: postModelsDescribe
      summary: What a model needs, before it loads
      tags: [Model]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NameRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ModelFacts'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/monitor:
    get:
      operationId: getMonitor
      summary: Readings of the machine and the engine
      description: Readings are taken only for ten seconds after a request, and kept for two minutes.
      tags: [Model]
      parameters: [{name: after, in: query, schema: {type: number}}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Readings'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/tokens:
    post:
      operationId: postTokens
      summary: Look tokens up by text or id
      tags: [Model]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TokenSearchRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TokenList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/dials:
    get:
      operationId: getDials
      summary: The table of dials
      tags: [Dials]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/DialTable'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/presets:
    get:
      operationId: getPresets
      summary: The presets
      tags: [Dials]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PresetList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postPresets
      summary: Save a preset
      description: It replaces one of the same name.
      tags: [Dials]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SavePresetRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/presets/delete:
    post:
      operationId: postPresetsDelete
      summary: Delete a preset
      tags: [Dials]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NameRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/presets/export:
    post:
      operationId: postPresetsExport
      summary: Dials as a preset for SillyTavern
      tags: [Dials]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PresetExportRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PresetExport'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/leash:
    get:
      operationId: getLeash
      summary: This model's leash
      tags: [Dials]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SavedLeash'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postLeash
      summary: Save this model's leash
      tags: [Dials]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/LeashRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/setup:
    get:
      operationId: getSetup
      summary: The open conversation's set-up
      tags: [Set-up]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SetupState'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postSetup
      summary: Change it
      tags: [Set-up]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SetupRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SetupState'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/show:
    post:
      operationId: postShow
      summary: Move the shown path
      description: 'Showing an experiment''s answer keeps it: it stops being `aside`.'
      tags: [Set-up]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ShowRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Shown'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/events:
    get:
      operationId: getEvents
      summary: Every event
      tags: [Answers]
      parameters: [{name: after, in: query, schema: {type: integer}}]
      responses:
        '200':
          description: Server-sent events, each with this as its data
          content: {text/event-stream: {schema: {$ref: '#/components/schemas/WallEvent'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/clear:
    post:
      operationId: postClear
      summary: Empty the wall
      description: It stops every answer. The conversation stays stored.
      tags: [Answers]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers:
    post:
      operationId: postAnswers
      summary: Ask
      tags: [Answers]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/AskRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}:
    get:
      operationId: getAnswersAnswer
      summary: The answer so far
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/events:
    get:
      operationId: getAnswersAnswerEvents
      summary: One answer's events, to its end
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}, {name: after, in: query, schema: {type: integer}}]
      responses:
        '200':
          description: Server-sent events, each with this as its data
          content: {text/event-stream: {schema: {$ref: '#/components/schemas/WallEvent'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/stop:
    post:
      operationId: postAnswersAnswerStop
      summary: Stop
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/pace:
    post:
      operationId: postAnswersAnswerPace
      summary: Pause, or slow down
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PaceRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/step:
    post:
      operationId: postAnswersAnswerStep
      summary: Pause, and write one token
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/continue:
    post:
      operationId: postAnswersAnswerContinue
      summary: Write more
      description: It writes up to `max_tokens` more, with the same dials and seed.
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PaceRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/repeat:
    post:
      operationId: postAnswersAnswerRepeat
      summary: Write it again with the same seed
      description: The new answer has the same prompt, dials and seed.
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/RepeatRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/branch:
    post:
      operationId: postAnswersAnswerBranch
      summary: Branch from a token
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/BranchRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/inspect:
    post:
      operationId: postAnswersAnswerInspect
      summary: A token's funnel
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/InspectRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/AnyFunnel'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/explore:
    post:
      operationId: postAnswersAnswerExplore
      summary: The likeliest paths from a token
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ExploreRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Exploration'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/tally:
    post:
      operationId: postAnswersAnswerTally
      summary: Sample many times
      description: It stops the tally before it.
      tags: [Answers]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TallyRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/TallyStarted'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/tally/stop:
    post:
      operationId: postTallyStop
      summary: Stop sampling
      tags: [Answers]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/jobs:
    get:
      operationId: getJobs
      summary: The long work that is under way
      tags: [Answers]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/JobList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/jobs/{job}/stop:
    post:
      operationId: postJobsJobStop
      summary: Stop a job
      description: A request that waits for the job is refused with 409. Closing that request also stops its job.
      tags: [Answers]
      parameters: [{name: job, in: path, required: true, schema: {type: integer}}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/book:
    get:
      operationId: getBook
      summary: The kinds of part, and the defaults
      tags: [Book]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/BookTable'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postBook
      summary: Count what asking would send
      tags: [Book]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CountRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/book:
    post:
      operationId: postAnswersAnswerBook
      summary: Count what an answer was sent
      tags: [Book]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SentRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/notes:
    post:
      operationId: postAnswersAnswerNotes
      summary: Take notes on an exchange
      description: They take the place of its notes that the user has not changed.
      tags: [Book]
      parameters: [{$ref: '#/components/parameters/answer'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/notes:
    post:
      operationId: postNotes
      summary: Write a note
      tags: [Book]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TextRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/notes/{note}:
    post:
      operationId: postNotesNote
      summary: Change a note
      tags: [Book]
      parameters: [{$ref: '#/components/parameters/note'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NoteChangeRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/notes/{note}/delete:
    post:
      operationId: postNotesNoteDelete
      summary: Delete a note
      tags: [Book]
      parameters: [{$ref: '#/components/parameters/note'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/probe:
    post:
      operationId: postProbe
      summary: Test recall at several depths
      description: It stops the probe before it.
      tags: [Book]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ProbeRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/ProbeStarted'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/probe/stop:
    post:
      operationId: postProbeStop
      summary: Stop the probe
      tags: [Book]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/tokens:
    post:
      operationId: postLabsTokens
      summary: Texts under each vocabulary
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SplitRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SplitList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/count:
    post:
      operationId: postLabsCount
      summary: Count a file's tokens
      description: The body is a UTF-8 file.
      tags: [Labs]
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TextCount'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/merges:
    post:
      operationId: postLabsMerges
      summary: The merges that build a word
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/MergesRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/MergeSteps'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/bpe:
    post:
      operationId: postLabsBpe
      summary: Build a vocabulary
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TrainingRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Training'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/next:
    post:
      operationId: postLabsNext
      summary: The next token under several settings
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NextRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/NextToken'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/draw:
    post:
      operationId: postLabsDraw
      summary: Draw the next token many times
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/DrawRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Draws'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/step:
    post:
      operationId: postLabsStep
      summary: One timed round of the loop
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PassageRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LoopStep'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/cost:
    post:
      operationId: postLabsCost
      summary: The ideal time of prefill and decode
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CostRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Cost'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/lens:
    post:
      operationId: postLabsLens
      summary: The guesses after each layer, for a passage
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PassageRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Lens'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/attention:
    post:
      operationId: postLabsAttention
      summary: Attention, for a passage
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PassageAttentionRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Attention'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/lens:
    post:
      operationId: postAnswersAnswerLens
      summary: The guesses after each layer
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PositionRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Lens'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/attention:
    post:
      operationId: postAnswersAnswerAttention
      summary: What a token attended to
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/AttentionRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Attention'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/why:
    post:
      operationId: postAnswersAnswerWhy
      summary: Which words made some tokens likely
      description: Until the reply comes, `why` events tell what is measured. After a stop, asking again goes on from there.
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SelectionRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PaintedBook'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/why/requests:
    post:
      operationId: postAnswersAnswerWhyRequests
      summary: How many requests a served engine would get for that. Nothing is measured
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SelectionRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/RequestCount'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/why/edits:
    post:
      operationId: postAnswersAnswerWhyEdits
      summary: The odds with some pieces struck out or reworded, and what the model then writes
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/EditsRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/AfterEdits'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/diff:
    post:
      operationId: postAnswersAnswerDiff
      summary: An answer under another prompt, model or precision. Nothing is stored
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/OtherSide'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Diff'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/where:
    post:
      operationId: postWhere
      summary: As `seeit where`. Nothing is stored
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/WhereRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Where'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/patch:
    post:
      operationId: postPatch
      summary: As `seeit patch`. Nothing is stored
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PatchingRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Patching'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/where:
    post:
      operationId: postAnswersAnswerWhere
      summary: Which heads and MLPs made some tokens likely
      description: With a `tag`, `where` events tell what is measured so far. After a stop, asking again goes on from there.
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/WhereInAnswerRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Where'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/patch:
    post:
      operationId: postAnswersAnswerPatch
      summary: Where another prompt's state turns some tokens
      description: With a `tag`, `patch` events tell what is measured so far. After a stop, asking again goes on from there.
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PatchingInAnswerRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Patching'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/pushes:
    post:
      operationId: postAnswersAnswerPushes
      summary: The tokens whose scores a head or an MLP moves most
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PushesRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Pushes'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/lens/grid:
    post:
      operationId: postAnswersAnswerLensGrid
      summary: One token's odds after each layer, at the last positions
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/LensGridRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LensGrid'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/experts:
    post:
      operationId: postAnswersAnswerExperts
      summary: The experts that a token went to, and those of the tokens before it
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/RoutingRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Routing'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/experts/contrast:
    post:
      operationId: postExpertsContrast
      summary: How far two texts go to different experts
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/RoutingContrastRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/RoutingContrast'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/choices:
    post:
      operationId: postAnswersAnswerChoices
      summary: The odds of each of an answer's choices, as a whole text
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ChoicesRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ChoiceOdds'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/cases:
    get:
      operationId: getCases
      summary: The table of cases by versions
      tags: [Cases]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/CaseTable'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postCases
      summary: Add, change or remove cases, or remove versions
      tags: [Cases]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CasesChange'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/cases/import:
    post:
      operationId: postCasesImport
      summary: Add the cases in a file
      description: With no `name`, the body is taken as pasted cells, which need no headings.
      tags: [Cases]
      parameters: [{name: name, in: query, schema: {type: string}}]
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '201': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/CasesAdded'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/cases/versions:
    post:
      operationId: postCasesVersions
      summary: Add a version
      tags: [Cases]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CaseVersionRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/cases/run:
    post:
      operationId: postCasesRun
      summary: Start to fill the cells that have no result
      description: A `cases` event follows each change to the table.
      tags: [Cases]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/cases/stop:
    post:
      operationId: postCasesStop
      summary: Stop that, and keep the results so far
      tags: [Cases]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/edited:
    post:
      operationId: postAnswersAnswerEdited
      summary: A token's guesses under other edits to the model
      tags: [Labs]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/UnderEditsRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/UnderEdits'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/vectors:
    get:
      operationId: getVectors
      summary: The steering vectors that fit the model, and the ready-made examples
      tags: [Labs]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/VectorList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postVectors
      summary: Make a steering vector from examples
      description: The same examples give the vector that they gave before.
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/VectorRequest'}}}}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Vector'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/vectors/import:
    post:
      operationId: postVectorsImport
      summary: Import one of llama.cpp's control vectors
      tags: [Labs]
      parameters: [{name: name, in: query, schema: {type: string}}]
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Vector'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/vectors/export:
    post:
      operationId: postVectorsExport
      summary: A vector as a control vector for llama.cpp
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FileRequest'}}}}
      responses:
        '200': {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/vectors/delete:
    post:
      operationId: postVectorsDelete
      summary: Delete a vector. Answers keep their own copies
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FileRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/csv:
    post:
      operationId: postCsv
      summary: A table as CSV, in which text stays text
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CsvRequest'}}}}
      responses:
        '200': {description: Done, content: {text/csv: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/train:
    post:
      operationId: postLabsTrain
      summary: One moment of a training
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TrainRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TrainView'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/train/save:
    post:
      operationId: postLabsTrainSave
      summary: Save that moment as a model folder
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TrainRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TrainedFolder'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/weights:
    get:
      operationId: getWeights
      summary: The model's tensors
      tags: [Labs]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TensorList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/weights/patch:
    post:
      operationId: postWeightsPatch
      summary: A tensor's first numbers, as its file has them
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PatchRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Patch'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/weights/neighbours:
    post:
      operationId: postWeightsNeighbours
      summary: A token's embedding, and those that point most nearly the same way
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NeighboursRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Neighbourhood'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/weights/map:
    post:
      operationId: postWeightsMap
      summary: Some words' embeddings, flattened to their first two principal components
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/WordMapRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/WordMap'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/score:
    post:
      operationId: postScore
      summary: As `seeit score`. Nothing is stored
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ScoreRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ScoredText'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/why:
    post:
      operationId: postWhy
      summary: As `seeit why`. Nothing is stored
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/WhyRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Why'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/diff:
    post:
      operationId: postDiff
      summary: As `seeit diff`. Nothing is stored
      tags: [Labs]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/DiffRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Diff'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons:
    get:
      operationId: getLessons
      summary: The lessons
      tags: [Lessons]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LessonList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postLessons
      summary: Add a lesson
      description: The body is a lesson's file.
      tags: [Lessons]
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/LessonAdded'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/file:
    post:
      operationId: postLessonsFile
      summary: A lesson's file
      tags: [Lessons]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NameRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LessonFile'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/step:
    post:
      operationId: postLessonsStep
      summary: Add a step to the lesson of this title, which may be new
      tags: [Lessons]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/AddStepRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/StepCount'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/fallback:
    post:
      operationId: postLessonsFallback
      summary: Attach a stored answer to a step
      tags: [Lessons]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FallbackRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/delete:
    post:
      operationId: postLessonsDelete
      summary: Delete a lesson
      tags: [Lessons]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NameRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lesson:
    post:
      operationId: postLesson
      summary: Record the lesson in play
      description: >-
        The first call remembers the presenter's set-up. The lesson outlasts /api/clear, and ends when a stored
        conversation is opened.
      tags: [Lessons]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/LessonInPlayRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lesson/end:
    post:
      operationId: postLessonEnd
      summary: End it
      description: The presenter's conversation and set-up come back. The lesson's own conversations stay in the store.
      tags: [Lessons]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports:
    get:
      operationId: getImports
      summary: The imported files and the personas
      tags: [Roleplay]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ImportList'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postImports
      summary: Import a file
      description: >-
        The body is any file that formats.md lists, an exported conversation or a lesson. `name` is its file name.
      tags: [Roleplay]
      parameters: [{name: name, in: query, schema: {type: string}}]
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/ImportResult'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports/portrait:
    get:
      operationId: getImportsPortrait
      summary: A character's picture
      tags: [Roleplay]
      parameters: [{name: id, in: query, schema: {type: string}}]
      responses:
        '200': {description: The file, content: {image/*: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports/original:
    post:
      operationId: postImportsOriginal
      summary: The file as it came
      description: A preset's secrets are left out.
      tags: [Roleplay]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FileRequest'}}}}
      responses:
        '200': {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports/delete:
    post:
      operationId: postImportsDelete
      summary: Delete a file
      tags: [Roleplay]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FileRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/personas:
    post:
      operationId: postPersonas
      summary: Save a persona
      tags: [Roleplay]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/PersonaRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/personas/delete:
    post:
      operationId: postPersonasDelete
      summary: Delete a persona
      tags: [Roleplay]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NameRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/diagnose:
    post:
      operationId: postAnswersAnswerDiagnose
      summary: What the settings did to a chat
      tags: [Roleplay]
      parameters: [{$ref: '#/components/parameters/answer'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/DiagnoseRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Diagnosis'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/client:
    get:
      operationId: getClient
      summary: Where a client connects
      tags: [Roleplay]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ClientAccess'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/client/renew:
    post:
      operationId: postClientRenew
      summary: Replace the client's key
      tags: [Roleplay]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations:
    get:
      operationId: getConversations
      summary: The stored conversations
      tags: [Storage]
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/ConversationList'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/search:
    post:
      operationId: postConversationsSearch
      summary: Search them
      tags: [Storage]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SearchRequest'}}}}
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/ConversationList'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/import:
    post:
      operationId: postConversationsImport
      summary: Store an exported conversation
      description: The body is its JSON file.
      tags: [Storage]
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '201': {description: Made, content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}:
    get:
      operationId: getConversationsConversation
      summary: Its outline
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/ConversationOutline'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/answers/{answer}:
    get:
      operationId: getConversationsConversationAnswersAnswer
      summary: A stored answer
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}, {$ref: '#/components/parameters/answer'}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/export:
    get:
      operationId: getConversationsConversationExport
      summary: Its JSON file
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/ConversationFile'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/handout:
    post:
      operationId: postConversationsConversationHandout
      summary: It as one HTML page
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/HandoutRequest'}}}}
      responses:
        '200': {description: The file, content: {text/html: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/findings:
    get:
      operationId: getConversationsConversationFindings
      summary: Its findings
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Report'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/report:
    post:
      operationId: postConversationsConversationReport
      summary: Its findings as one HTML file
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ReportRequest'}}}}
      responses:
        '200': {description: The file, content: {text/html: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/findings:
    get:
      operationId: getFindings
      summary: The findings of the lesson in play, or else of the open conversation
      tags: [Storage]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Report'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postFindings
      summary: Add one to those
      description: One for an exercise that is there already takes its place, and keeps the first prediction.
      tags: [Storage]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FindingRequest'}}}}
      responses:
        '201': {description: Added, content: {application/json: {schema: {$ref: '#/components/schemas/FindingAdded'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/findings/{finding}:
    post:
      operationId: postFindingsFinding
      summary: Change or move a finding
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/finding'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FindingChange'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/findings/{finding}/delete:
    post:
      operationId: postFindingsFindingDelete
      summary: Remove a finding
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/finding'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/sillytavern:
    post:
      operationId: postConversationsConversationSillytavern
      summary: It as a SillyTavern chat
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ChatExportRequest'}}}}
      responses:
        '200': {description: The file, content: {application/jsonl: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/open:
    post:
      operationId: postConversationsConversationOpen
      summary: Put it on the wall
      description: It brings its own set-up. An imported chat keeps the current one, and adds its character.
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/OpenRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Opened'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/rename:
    post:
      operationId: postConversationsConversationRename
      summary: Rename it
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/RenameRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/delete:
    post:
      operationId: postConversationsConversationDelete
      summary: Delete it
      tags: [Storage]
      parameters: [{$ref: '#/components/parameters/conversation'}]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/export:
    get:
      operationId: getExport
      summary: The JSON file of the one on the wall
      description: It works whether or not the conversation could be saved.
      tags: [Storage]
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/ConversationFile'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/save:
    post:
      operationId: postSave
      summary: Try saving again
      tags: [Storage]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room:
    get:
      operationId: getRoom
      summary: The room
      tags: [Room]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Room'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/blank:
    post:
      operationId: postRoomBlank
      summary: Blank the screens
      description: It works on an unshared wall too.
      tags: [Room]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/BlankRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/show:
    post:
      operationId: postRoomShow
      summary: Turn the phones to an answer
      tags: [Room]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/AnswerRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/say:
    post:
      operationId: postRoomSay
      summary: Show a lesson's words on the phones. An empty text takes them away
      tags: [Room]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SayRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/offer:
    post:
      operationId: postRoomOffer
      summary: Offer viewers the site and its model, or stop. The first offer may download the model and pack it
      tags: [Room]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/OfferRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/revoke:
    post:
      operationId: postRoomRevoke
      summary: Replace the room's link
      tags: [Room]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/vote:
    post:
      operationId: postRoomVote
      summary: Open a vote on a paused answer's next token
      description: Opening it again on the same token keeps the votes.
      tags: [Room]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/AnswerRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/vote/reveal:
    post:
      operationId: postRoomVoteReveal
      summary: Reveal the odds
      tags: [Room]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/vote/close:
    post:
      operationId: postRoomVoteClose
      summary: Close the vote
      tags: [Room]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/questions/dismiss:
    post:
      operationId: postRoomQuestionsDismiss
      summary: Dismiss one question, or all
      tags: [Room]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/DismissRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/audience/events:
    get:
      operationId: getAudienceEvents
      summary: The phones' stream
      tags: [Room]
      security: [{viewer: []}, {secret: []}]
      parameters: [{name: after, in: query, schema: {type: integer}}]
      responses:
        '200':
          description: Server-sent events, each with this as its data
          content: {text/event-stream: {schema: {$ref: '#/components/schemas/AudienceEvent'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/audience/vote:
    get:
      operationId: getAudienceVote
      summary: This phone's vote
      tags: [Room]
      security: [{viewer: []}, {secret: []}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Ballot'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postAudienceVote
      summary: Vote
      tags: [Room]
      security: [{viewer: []}, {secret: []}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/BallotRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/audience/questions:
    post:
      operationId: postAudienceQuestions
      summary: Send a question
      description: It may have up to 500 characters. The same text twice from one phone counts once.
      tags: [Room]
      security: [{viewer: []}, {secret: []}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TextRequest'}}}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/models:
    get:
      operationId: getV1Models
      summary: The loaded model
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/ClientModelList'}}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /v1/models/{model}:
    get:
      operationId: getV1ModelsModel
      summary: The same, alone
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      parameters: [{$ref: '#/components/parameters/model'}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ClientModel'}}}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /v1/chat/completions:
    post:
      operationId: postV1ChatCompletions
      summary: OpenAI's chat completions; see api.md
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ChatCompletionRequest'}}}}
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/Completion'}}
            text/event-stream: {schema: {$ref: '#/components/schemas/CompletionEvent'}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /v1/completions:
    post:
      operationId: postV1Completions
      summary: OpenAI's completions; see api.md
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CompletionRequest'}}}}
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/Completion'}}
            text/event-stream: {schema: {$ref: '#/components/schemas/CompletionEvent'}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /completion:
    post:
      operationId: postCompletion
      summary: llama-server's completions; see api.md
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CompletionRequest'}}}}
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/LlamaReply'}}
            text/event-stream: {schema: {$ref: '#/components/schemas/LlamaEvent'}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /tokenize:
    post:
      operationId: postTokenize
      summary: llama-server's token count
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/LlamaText'}}}}
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/LlamaTokens'}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /props:
    get:
      operationId: getProps
      summary: The context's size, where llama-server has it
      tags: [Clients]
      security: [{clientKey: []}, {secret: []}]
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/LlamaProps'}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /health:
    get:
      operationId: getHealth
      summary: Whether it can answer; see stage.md
      tags: [Health]
      security: []
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}}
        '503':
          description: It cannot answer
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        default: {$ref: '#/components/responses/Refusal'}
components:
  securitySchemes:
    secret: {type: http, scheme: bearer, description: The key in the link that seeit prints}
    clientKey: {type: http, scheme: bearer, description: From GET /api/client}
    viewer: {type: apiKey, in: cookie, name: seeit_room}
  parameters:
    answer: {name: answer, in: path, required: true, schema: {type: integer}}
    conversation: {name: conversation, in: path, required: true, schema: {type: integer}}
    note: {name: note, in: path, required: true, schema: {type: integer}}
    finding: {name: finding, in: path, required: true, schema: {type: integer}}
    model: {name: model, in: path, required: true, schema: {type: string}}
  requestBodies:
    File: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
  responses:
    Done: {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Empty'}}}}
    Refusal: {description: The cause, content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}}
    ClientRefusal:
      description: The cause, in OpenAI's shape
      content: {application/json: {schema: {$ref: '#/components/schemas/ClientError'}}}
  schemas:
    # General
    Error:
      description: A refusal.
      type: object
      required: [error]
      properties:
        error: {type: string, description: 'The cause, as a sentence for the user.'}
        code: {type: string, description: 'Names the sentence, if src/api/sentences.json lists it.'}
        values: {type: array, items: {type: string}, description: What stands in that sentence's holes.}
    Empty: {description: 'It is done, and there is nothing more to say.', type: object, maxProperties: 0}
    Created:
      type: object
      required: [id]
      properties:
        id: {type: integer}
    Odds:
      description: From 0 to 1, over the whole vocabulary. Null where a served engine does not report them.
      type: [number, 'null']
    Range:
      description: The least and the most that a figure can be. Null if nothing is known of it.
      type: [array, 'null']
      prefixItems: [{type: number}, {type: number}]
      minItems: 2
      maxItems: 2
    Health:
      type: object
      required: [status, instance]
      properties:
        status: {enum: [ready, no_model, engine_away]}
        instance: {type: string, description: New at each launch.}
    PresetExportRequest:
      type: object
      additionalProperties: false
      required: [dials]
      properties:
        dials: {$ref: '#/components/schemas/Dials'}
        base:
          type: [string, 'null']
          description: The id of an imported preset. Its fields stay, but for those of the dials that differ.
    PresetExport:
      type: object
      required: [file, notes]
      properties:
        file: {type: string, description: The text to save.}
        notes: {type: array, items: {type: string}, description: What the file could not hold as it is.}
    NameRequest:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}

    # The model
    Status:
      anyOf:
      - {$ref: '#/components/schemas/LoadingStatus'}
      - {$ref: '#/components/schemas/OffStatus'}
      - {$ref: '#/components/schemas/FailedStatus'}
      - {$ref: '#/components/schemas/ReadyStatus'}
    StatusNews:
      type: object
      properties:
        notices: {type: array, items: {type: string}}
        error: {type: string, description: Why the last load or switch failed.}
    Loading:
      type: object
      required: [state]
      properties:
        state: {enum: [starting, downloading, reading, packing, starting_engine, warming_up]}
        name: {type: string}
        what: {type: string, description: 'The file or step under way, which `done` and `total` measure.'}
        done: {type: number}
        total: {type: number}
    LoadingStatus: {allOf: [{$ref: '#/components/schemas/Loading'}, {$ref: '#/components/schemas/StatusNews'}]}
    OffStatus:
      type: object
      allOf: [{$ref: '#/components/schemas/StatusNews'}]
      required: [state]
      properties:
        state: {const: 'off'}
    FailedStatus:
      type: object
      allOf: [{$ref: '#/components/schemas/StatusNews'}]
      required: [state]
      properties:
        state: {const: failed}
    ReadyStatus:
      type: object
      allOf: [{$ref: '#/components/schemas/StatusNews'}]
      required: [state, model, switching]
      properties:
        state: {const: ready}
        model: {$ref: '#/components/schemas/Model'}
        switching:
          anyOf: [{$ref: '#/components/schemas/Loading'}, {type: 'null'}]
          description: The model that is loading to take its place.
    Model:
      description: A figure that a served engine does not give is 0.
      type: object
      required: [name, source, revision, fingerprint, identity, identity_by_name, engine, architecture, precision, kernels,
        threads, weights, widened, one_precision, weight_bytes, vocabulary, context, system_prompt, chats, thinks,
        active_weights, experts, mixers, kv_bytes_per_token, state_bytes, text_only]
      properties:
        name: {type: string}
        source: {type: string, description: Its name in the list of models.}
        revision: {type: [string, 'null']}
        identity:
          type: string
          description: >-
            Where it equals an answer's, this model can run that answer's tokens again.
            It covers the weights and the precision.
        identity_by_name: {type: string, description: The same for an answer that was stored with no fingerprint.}
        fingerprint:
          type: [string, 'null']
          description: A hash of a local model's files, or of what a server says of its model. The hub's have none.
        engine: {$ref: '#/components/schemas/Engine'}
        architecture: {type: string}
        precision: {type: string, description: 'Such as `int8`, `full`, or a GGUF file''s own `Q4_K_M`.'}
        one_precision: {type: boolean, description: Whether it is a packed copy that holds no other precision.}
        active_weights: {type: integer, description: The weights that one token uses. It is 0 on a served engine.}
        experts:
          type: [object, 'null']
          required: [count, chosen]
          properties:
            count: {type: integer, description: In each layer.}
            chosen: {type: integer, description: For each token.}
        mixers:
          type: array
          description: What kind each layer is. It is empty on a served engine.
          items: {enum: [attention, delta_net, convolution]}
        kv_bytes_per_token: {type: integer}
        state_bytes: {type: integer, description: 'What the layers with no attention keep, however long the text.'}
        text_only: {type: boolean, description: 'The model also sees pictures, and that part is left out.'}
        widened:
          type: array
          items: {type: string}
          description: The block types of its GGUF file that take more room in memory than on disk.
        kernels: {type: string}
        threads: {type: integer}
        weights: {type: integer}
        weight_bytes: {type: integer}
        vocabulary: {type: integer}
        context: {type: integer}
        system_prompt: {type: [string, 'null'], description: The usual system prompt.}
        chats: {type: boolean, description: Whether it has a chat template.}
        thinks: {type: boolean, description: Whether it can reason before it answers.}
    Ability: {enum: [every_score, layer_trace, text_scoring]}
    Engine:
      type: object
      required: [kind, label, host, abilities, scores_on_request, odds, own_tokens, goes_on, missing_dials]
      properties:
        kind: {enum: [builtin, vllm, llama-server, koboldcpp, ollama, openai]}
        label: {type: string}
        host: {type: [string, 'null']}
        abilities:
          type: array
          items: {$ref: '#/components/schemas/Ability'}
          description: Ask for the ability that a feature needs, not for the kind of engine.
        scores_on_request: {type: boolean, description: Whether every score at a position costs a trip to its server.}
        odds: {type: boolean, description: Whether it reports any odds.}
        own_tokens: {type: boolean, description: Whether the tokens shown are the model's own.}
        goes_on: {type: boolean, description: Whether it can go on from the middle of an answer.}
        why_partial:
          type: [string, 'null']
          description: What a server that could give every score must be started with.
        missing_dials:
          type: object
          additionalProperties: {type: string}
          description: The dials that it lacks, each with the reason. They are off in an answer's `dials`.
    UseModelRequest:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, description: 'A listed model, a hub id, a folder or a GGUF file.'}
        precision: {anyOf: [{$ref: '#/components/schemas/Precision'}, {type: 'null'}]}
    CompareRequest:
      description: What is left out comes from the set-up, as under `use_setup`.
      type: object
      additionalProperties: false
      required: [question, turns]
      properties:
        question: {type: string}
        seed: {type: [integer, 'null'], description: Every model gets the same seed. The default is a random one.}
        beside: {type: [integer, 'null'], description: Models that can chat get this answer's history. Others get none.}
        turns:
          type: array
          minItems: 1
          maxItems: 16
          items:
            type: object
            additionalProperties: false
            required: [model, aside]
            properties:
              model: {type: string}
              aside: {$ref: '#/components/schemas/Aside'}
              dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
              system: {type: [string, 'null']}
    ComparisonStarted:
      type: object
      required: [comparison]
      properties:
        comparison: {type: integer, description: The number in its events.}
    SwitchRequest:
      type: object
      additionalProperties: false
      properties:
        name:
          type: [string, 'null']
          description: >-
            A listed model, a hub id, a folder or a GGUF file. With `url`, the model of that name on that server.
        engine:
          enum: [builtin, llama-server, null]
          description: For a GGUF file. The default is the one that ran it last, or else a llama-server if there is one.
        precision:
          anyOf: [{$ref: '#/components/schemas/Precision'}, {type: 'null'}]
          description: For the built-in engine. The default is the one that this model had last.
        url: {type: [string, 'null']}
        api_key: {type: [string, 'null']}
    ListedModel:
      type: object
      required: [name, where, gguf]
      properties:
        name: {type: string}
        where: {enum: [local, download, served, tab], description: 'On the site, a model in the `tab` is gone when that closes.'}
        gguf: {type: boolean}
    ModelList:
      type: object
      required: [models, problem, llama_server]
      properties:
        llama_server: {type: boolean, description: Whether one is installed.}
        models: {type: array, items: {$ref: '#/components/schemas/ListedModel'}}
        problem: {type: [string, 'null'], description: What is wrong with the engines file.}
    ModelFacts:
      description: A figure is null where it is unknown.
      type: object
      required: [weights, vocabulary, context, memory, fits, tokens_per_second, problem, active_weights, packed_bytes,
        text_only]
      properties:
        active_weights: {type: [integer, 'null']}
        packed_bytes: {type: [integer, 'null'], description: 'What its first start writes to the disk, if that is 2 GB or more.'}
        text_only: {type: boolean}
        weights: {type: [integer, 'null']}
        vocabulary: {type: [integer, 'null']}
        context: {type: [integer, 'null']}
        memory: {type: [integer, 'null'], description: In bytes.}
        fits: {type: [boolean, 'null'], description: Whether that much is free here.}
        tokens_per_second: {type: [number, 'null'], description: An estimate for the built-in engine.}
        problem: {type: [string, 'null']}
    NamedToken:
      type: object
      required: [id, text]
      properties:
        id: {type: integer, description: 'Ids from 2³⁰ up are ours, for tokens that a served engine sent as text.'}
        text:
          type: string
          description: Bytes that are part of a character show as ‹E0›, and an id with no text as ‹padding 151700›.
    TokenSearchRequest:
      type: object
      additionalProperties: false
      properties:
        search: {type: [string, 'null']}
        ids: {type: [array, 'null'], items: {type: integer}}
    TokenList:
      type: object
      required: [tokens]
      properties:
        tokens: {type: array, items: {$ref: '#/components/schemas/NamedToken'}}

    # The monitor
    Readings:
      description: Times are milliseconds since 1970.
      type: object
      required: [now_ms, host, engine, machine, served, activity]
      properties:
        now_ms: {type: number}
        host: {type: string}
        engine: {anyOf: [{$ref: '#/components/schemas/ServedHost'}, {type: 'null'}]}
        machine: {type: array, items: {$ref: '#/components/schemas/MachineSample'}, description: Four a second.}
        served: {type: array, items: {$ref: '#/components/schemas/ServedSample'}, description: One a second.}
        activity: {type: array, items: {$ref: '#/components/schemas/Stretch'}}
    ServedHost:
      type: object
      required: [label, host]
      properties:
        label: {type: string}
        host: {type: string}
        problem: {type: string}
    MachineSample:
      type: object
      required: [time_ms, cores, memory, seeit, engine, gpus]
      properties:
        time_ms: {type: number}
        cores: {type: array, items: {type: number}, description: 'How busy each is, from 0 to 1.'}
        memory: {$ref: '#/components/schemas/MemoryUse'}
        seeit: {anyOf: [{$ref: '#/components/schemas/ProcessUse'}, {type: 'null'}]}
        engine: {anyOf: [{$ref: '#/components/schemas/ProcessUse'}, {type: 'null'}]}
        gpus: {type: array, items: {$ref: '#/components/schemas/GpuUse'}}
    MemoryUse:
      type: object
      required: [bytes, total_bytes]
      properties:
        bytes: {type: number}
        total_bytes: {type: number}
    ProcessUse:
      type: object
      required: [cores, bytes]
      properties:
        cores: {type: number}
        bytes: {type: number}
    GpuUse:
      type: object
      required: [name, busy, bytes, total_bytes]
      properties:
        name: {type: string}
        busy: {type: [number, 'null']}
        bytes: {type: [number, 'null']}
        total_bytes: {type: [number, 'null']}
    Unit: {enum: [count, rate, share, bytes]}
    ServedSample:
      type: object
      required: [time_ms, readings]
      properties:
        time_ms: {type: number}
        readings: {type: array, items: {$ref: '#/components/schemas/ServedReading'}}
    ServedReading:
      type: object
      required: [name, unit, value]
      properties:
        name: {type: string}
        unit: {$ref: '#/components/schemas/Unit'}
        value: {type: [number, 'null']}
    Stretch:
      type: object
      required: [kind, begin_ms, end_ms]
      properties:
        kind: {enum: [prefill, answer, notes]}
        begin_ms: {type: number}
        end_ms: {type: [number, 'null']}

    # Dials
    DialValue:
      anyOf:
      - {type: number}
      - {type: string}
      - {type: array, items: {type: string}}
      - {type: array, items: {type: integer}}
      - {type: object, additionalProperties: {type: number}}
      - {type: 'null'}
    Dials:
      description: Any of the dials in dials.md, by name. GET /api/dials gives their kinds, limits and defaults.
      type: object
      additionalProperties: {$ref: '#/components/schemas/DialValue'}
    DialTable:
      type: object
      required: [dials, defaults, stages, orders]
      properties:
        dials: {type: array, items: {$ref: '#/components/schemas/DialDefinition'}}
        defaults: {$ref: '#/components/schemas/Dials'}
        stages: {type: array, items: {$ref: '#/components/schemas/StageDefinition'}}
        orders: {type: array, items: {$ref: '#/components/schemas/OrderDefinition'}}
    DialDefinition:
      type: object
      required: [name, kind, label, group, stage, slider, limits, does, too_much]
      properties:
        name: {type: string}
        kind: {enum: [number, whole, text, texts, tokens, biases]}
        label: {type: string}
        group: {type: string}
        stage: {type: string, description: 'The stage that it turns on, or empty.'}
        slider: {$ref: '#/components/schemas/SliderRange'}
        limits: {$ref: '#/components/schemas/DialLimits'}
        does: {type: string}
        too_much: {type: string}
    SliderRange:
      type: object
      required: [min, max, step]
      properties:
        min: {type: number}
        max: {type: number}
        step: {type: number}
    DialLimits:
      type: object
      required: [min, max, above_min]
      properties:
        min: {type: number}
        max: {type: number}
        above_min: {type: boolean, description: Whether `min` itself is refused.}
    StageDefinition:
      type: object
      required: [name, label, cuts, idle_when_greedy, idle_under_mirostat]
      properties:
        name: {type: string}
        label: {type: string}
        cuts: {type: boolean}
        idle_when_greedy: {type: string, description: 'Why it is skipped at temperature 0, or empty if it is not.'}
        idle_under_mirostat: {type: string}
    OrderDefinition:
      type: object
      required: [name, label, stages]
      properties:
        name: {type: string}
        label: {type: string}
        stages: {type: array, items: {type: string}}
    Preset:
      type: object
      required: [name, dials, saved, notice]
      properties:
        name: {type: string}
        dials:
          $ref: '#/components/schemas/Dials'
          description: Its banned and biased tokens are carried over to the loaded model by their words.
        saved: {type: boolean, description: False for one that comes with the program.}
        notice: {type: [string, 'null'], description: What could not be carried over.}
    PresetList:
      type: object
      required: [presets, problem]
      properties:
        presets: {type: array, items: {$ref: '#/components/schemas/Preset'}}
        problem: {type: [string, 'null'], description: Why the saved ones cannot be read.}
    SavePresetRequest:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}
        dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
    Leash:
      description: A limit that is null is off.
      type: object
      required: [loop_repeats, reasoning_tokens]
      properties:
        loop_repeats:
          type: [integer, 'null']
          description: The answer ends when it has said the same thing this many times in a row.
        reasoning_tokens: {type: [integer, 'null'], description: The reasoning is closed after this many tokens.}
    LeashRequest:
      description: A limit that is left out is off.
      type: object
      additionalProperties: false
      properties:
        loop_repeats: {type: [integer, 'null']}
        reasoning_tokens: {type: [integer, 'null']}
    SavedLeash:
      type: object
      required: [leash, usual, problem]
      properties:
        leash: {$ref: '#/components/schemas/Leash'}
        usual: {$ref: '#/components/schemas/Leash'}
        problem: {type: [string, 'null']}

    # The set-up
    SetupState:
      description: The open conversation's set-up, which is stored with it.
      type: object
      required: [revision, dials, seed, system, usual_system, thinking, raw, reading, book, missing_files, notices,
        next_chat, edits, client_edits]
      properties:
        next_chat:
          anyOf: [{$ref: '#/components/schemas/NextChat'}, {type: 'null'}]
          description: While it is null, a new conversation keeps the set-up in use.
        revision:
          type: integer
          description: It only rises, so drop a state that is older than the one that you hold.
        dials:
          $ref: '#/components/schemas/Dials'
          description: All of them. A model switch carries banned and biased tokens across by their words.
        seed: {type: [integer, 'null'], description: Null is a random seed for each answer.}
        system: {type: string}
        usual_system:
          type: boolean
          description: >-
            While it is true the server chooses `system`: none under a preset's prompts, a line about staying in
            character with a character, and otherwise the model's usual one.
        thinking: {type: boolean}
        raw: {type: boolean, description: 'Whether questions go with no template, as they do to a base model.'}
        reading: {type: boolean, description: Whether the page shows answers as plain text for reading.}
        book: {$ref: '#/components/schemas/Book', description: The usual set-up takes notes.}
        missing_files:
          type: array
          items: {$ref: '#/components/schemas/MissingFile'}
          description: Files that `book.play` names and that are gone. Asking goes on without them.
        notices: {type: array, items: {type: string}, description: What a model switch had to drop.}
        edits: {$ref: '#/components/schemas/ModelEdits'}
        client_edits: {$ref: '#/components/schemas/ModelEdits'}
    NextChat:
      description: What the next new conversation starts with. Changing it leaves the open one alone.
      type: object
      required: [book, dials]
      properties:
        book: {$ref: '#/components/schemas/Book'}
        dials: {$ref: '#/components/schemas/Dials'}
    MissingFile:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}
    SetupRequest:
      description: A field that is left out stays as it is.
      type: object
      additionalProperties: false
      properties:
        reset:
          type: [boolean, 'null']
          description: Starts from the usual set-up, and then applies the other fields.
        dials:
          anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]
          description: The whole set. A dial that is left out takes its default.
        seed: {type: [integer, 'null'], description: -1 is random.}
        system: {type: [string, 'null'], description: It makes `usual_system` false.}
        usual_system: {type: [boolean, 'null'], description: True goes back to the usual system prompt.}
        thinking: {type: [boolean, 'null']}
        raw: {type: [boolean, 'null']}
        reading: {type: [boolean, 'null']}
        book: {anyOf: [{$ref: '#/components/schemas/BookRequest'}, {type: 'null'}], description: The whole book.}
        next_chat:
          description: A change to what the next new conversation starts with.
          type: [object, 'null']
          additionalProperties: false
          properties:
            book: {$ref: '#/components/schemas/BookRequest'}
            dials: {$ref: '#/components/schemas/Dials'}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}], description: For this conversation's next answers.}
        client_edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}], description: For requests to `/v1/`.}
    ShowRequest:
      type: object
      additionalProperties: false
      required: [answer]
      properties:
        answer: {type: integer}
        onward:
          type: [boolean, 'null']
          description: >-
            Goes on from that answer to where the chat went last. It stays put if the answer is on the shown path.
    Shown:
      type: object
      required: [shown]
      properties:
        shown:
          type: [integer, 'null']
          description: The answer at the end of the chat. Exports, follow-ups and phones go by it.

    # Answers
    Pace:
      type: object
      required: [paused, delay_ms]
      properties:
        paused: {type: boolean}
        delay_ms: {type: integer, description: The least time between tokens.}
    PaceRequest:
      type: object
      additionalProperties: false
      properties:
        paused: {type: [boolean, 'null']}
        delay_ms: {type: [integer, 'null'], description: The least time between tokens.}
    Aside:
      description: >-
        Marks an experiment's answer, which never moves the shown path, takes no notes and is no version of a turn. Its
        branches and repeats inherit the mark, so a column's answer is the newest with that group and column.
      type: object
      required: [kind, group, column, label]
      properties:
        kind:
          enum: [dials, models, prompt, score, edits]
          description: Side by side, Compare, a base model's prompt, a typed text that is only scored, or a try of edits.
        group: {type: integer, description: One experiment. The caller picks the highest so far plus 1.}
        column: {type: integer, description: From 0.}
        label: {type: string, description: 'Up to 200 bytes, which phones show above the column.'}
    AskRequest:
      type: object
      additionalProperties: false
      properties:
        question:
          type: [string, 'null']
          description: Needed unless `beside` is given. It may be empty under a book's `play`.
        parent: {type: [integer, 'null'], description: The ended answer that this question follows.}
        beside:
          type: [integer, 'null']
          description: Asks in that answer's place, after the same parent, and with its question unless one is given.
        alone: {type: [boolean, 'null'], description: Asks with no history.}
        use_setup:
          type: [boolean, 'null']
          description: >-
            Takes what the request leaves out from the set-up and the model's saved leash, fitted to the model. With no
            `parent`, `beside` or `alone`, the question then follows the shown answer, and asking is refused with 409
            while that is being written.
        system: {type: [string, 'null']}
        thinking: {type: [boolean, 'null']}
        raw: {type: [boolean, 'null'], description: 'Sends the question as it is, with no template.'}
        book: {anyOf: [{$ref: '#/components/schemas/BookRequest'}, {type: 'null'}]}
        dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
        text: {type: [string, 'null'], description: 'The whole answer, which the model only scores.'}
        seed: {type: [integer, 'null']}
        leash:
          anyOf: [{$ref: '#/components/schemas/LeashRequest'}, {type: 'null'}]
          description: Without one or `use_setup`, the answer has none.
        aside:
          anyOf: [{$ref: '#/components/schemas/Aside'}, {type: 'null'}]
          description: With `use_setup` on a base model while a chat is shown, the server sets one of kind `prompt`.
        paused: {type: [boolean, 'null']}
        delay_ms: {type: [integer, 'null'], description: The least time between tokens.}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
    RepeatRequest:
      type: object
      additionalProperties: false
      properties:
        aside: {anyOf: [{$ref: '#/components/schemas/Aside'}, {type: 'null'}]}
        paused: {type: [boolean, 'null']}
        delay_ms: {type: [integer, 'null'], description: The least time between tokens.}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}], description: In place of the answer's own.}
    BranchRequest:
      description: >-
        The new answer has the first `position` tokens, then `tokens`, then `text`, then the end token if `ends`.
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        tokens: {type: [array, 'null'], items: {type: integer}}
        text: {type: [string, 'null']}
        ends: {type: [boolean, 'null']}
        goes_on: {type: [boolean, 'null'], description: 'If false, the model only scores them.'}
        dials:
          anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]
          description: The answer's own, if left out. So are `seed` and `leash`.
        seed: {type: [integer, 'null']}
        leash: {anyOf: [{$ref: '#/components/schemas/LeashRequest'}, {type: 'null'}]}
        use_setup:
          type: [boolean, 'null']
          description: Takes those three from the set-up instead, where they are left out.
        aside: {anyOf: [{$ref: '#/components/schemas/Aside'}, {type: 'null'}]}
        paused: {type: [boolean, 'null']}
        delay_ms: {type: [integer, 'null'], description: The least time between tokens.}
    Fork:
      type: object
      required: [answer, position]
      properties:
        answer: {type: integer}
        position: {type: integer, description: How many tokens the branch shares with that answer.}
    ModelRecord:
      type: object
      required: [name, revision, precision]
      properties:
        name: {type: string}
        revision: {type: [string, 'null']}
        precision: {type: string}
        fingerprint: {type: string}
        edits: {$ref: '#/components/schemas/ModelEdits'}
    AnswerModel:
      type: object
      allOf: [{$ref: '#/components/schemas/ModelRecord'}]
      required: [identity]
      properties:
        identity:
          type: string
          description: Where it equals the loaded model's, that model can run these tokens again.
        plain_identity: {type: string, description: 'For an edited model, the identity that it has without the edits.'}
    Dropped:
      description: What was left out of the book to make it fit.
      type: object
      required: [messages, parts]
      properties:
        messages: {type: integer}
        parts: {type: array, items: {$ref: '#/components/schemas/PartKind'}}
    Origin:
      description: Where an answer came from, if it was not asked on the wall.
      anyOf: [{$ref: '#/components/schemas/ClientOrigin'}, {$ref: '#/components/schemas/ImportOrigin'}]
    ClientOrigin:
      type: object
      required: [from, endpoint, no_effect, fell_out]
      properties:
        from: {const: client}
        endpoint: {type: string}
        no_effect: {type: array, items: {$ref: '#/components/schemas/IgnoredFields'}}
        passed_on:
          type: array
          items: {type: string}
          description: Fields that went to the server as they came, and that the wall cannot explain.
        hides_funnel: {type: boolean, description: 'Some of those are samplers, so the odds after the dials are unknown.'}
        fell_out: {$ref: '#/components/schemas/FallenOut'}
    IgnoredFields:
      type: object
      required: [fields, why]
      properties:
        fields: {type: array, items: {type: string}}
        why: {type: string}
    FallenOut:
      description: The messages, or a raw prompt's lines, that the client has dropped since its last request.
      type: object
      required: [count, texts]
      properties:
        count: {type: integer}
        texts: {type: array, items: {$ref: '#/components/schemas/FallenText'}}
    FallenText:
      type: object
      required: [role, text]
      properties:
        role: {type: string}
        text: {type: string}
    SendDate:
      description: As the imported file had it.
      anyOf: [{type: string}, {type: number}, {type: boolean}, {type: 'null'}]
    ImportOrigin:
      type: object
      required: [from, before]
      properties:
        from: {const: sillytavern}
        name: {type: string}
        send_date: {$ref: '#/components/schemas/SendDate'}
        swipe: {type: integer}
        unanswered: {type: boolean, description: The chat ended on the lines `before`.}
        before:
          type: array
          items: {$ref: '#/components/schemas/ImportedLine'}
          description: The lines between the answer before and this one.
    ImportedLine:
      type: object
      required: [is_system]
      properties:
        name: {type: string}
        is_user: {type: boolean}
        is_system: {type: boolean}
        send_date: {$ref: '#/components/schemas/SendDate'}
        mes: {type: string, description: Left out where it is the question.}
    AnswerBasics:
      type: object
      required: [id, parent, fork, question, prefill, thinking, dials, seed, context, dropped, note_trip]
      properties:
        id: {type: integer, description: It holds within its conversation.}
        parent: {type: [integer, 'null'], description: The answer that its question follows.}
        fork: {anyOf: [{$ref: '#/components/schemas/Fork'}, {type: 'null'}]}
        question: {type: string}
        prefill: {type: string}
        thinking: {type: boolean}
        dials:
          $ref: '#/components/schemas/Dials'
          description: In an outline or a file, only those that differ from the defaults.
        seed: {type: integer}
        context: {type: integer}
        dropped: {$ref: '#/components/schemas/Dropped'}
        note_trip:
          anyOf: [{$ref: '#/components/schemas/NoteTrip'}, {type: 'null'}]
          description: Null until notes are taken.
        aside: {anyOf: [{$ref: '#/components/schemas/Aside'}, {type: 'null'}]}
        changed_parts:
          type: array
          items: {$ref: '#/components/schemas/PartKind'}
          description: For one asked `beside` another, the kinds of part in which their books differ.
        origin: {$ref: '#/components/schemas/Origin'}
    SizedAnswer:
      type: object
      allOf: [{$ref: '#/components/schemas/AnswerBasics'}]
      required: [model, aside, prompt_tokens, length]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel'}
        prompt_tokens: {type: integer}
        length: {type: integer}
    AnswerHead:
      type: object
      allOf: [{$ref: '#/components/schemas/SizedAnswer'}]
      required: [system, raw, leash]
      properties:
        raw: {type: boolean, description: The question was sent with no template.}
        system: {type: [string, 'null']}
        leash: {$ref: '#/components/schemas/Leash'}
    AnswerOutline:
      type: object
      allOf: [{$ref: '#/components/schemas/SizedAnswer'}]
      required: [ending]
      properties:
        ending: {anyOf: [{$ref: '#/components/schemas/Ending'}, {type: 'null'}]}
    Answer: {anyOf: [{$ref: '#/components/schemas/EndedAnswer'}, {$ref: '#/components/schemas/RunningAnswer'}]}
    AnswerSoFar:
      type: object
      allOf: [{$ref: '#/components/schemas/AnswerHead'}]
      required: [book, prompt_ids, tokens, summary]
      properties:
        book: {$ref: '#/components/schemas/Book', description: As it was asked for.}
        prompt_ids: {type: array, items: {type: integer}}
        tokens: {type: array, items: {$ref: '#/components/schemas/Token'}, description: The end token is among them.}
        summary: {$ref: '#/components/schemas/Summary'}
    EndedAnswer: {allOf: [{$ref: '#/components/schemas/AnswerSoFar'}, {$ref: '#/components/schemas/Ending'}]}
    RunningAnswer:
      type: object
      allOf: [{$ref: '#/components/schemas/AnswerSoFar'}]
      required: [stop]
      properties:
        stop: {type: 'null'}
    Stop: {enum: [end, length, context, stop_string, stopped, typed, error, loop, cut, imported, banned]}
    Ending:
      type: object
      required: [stop, why, can_go_on, by_hand, incomplete, calls, text, reasoning, loop, timing]
      properties:
        stop: {$ref: '#/components/schemas/Stop'}
        why:
          type: string
          description: A sentence. It tells a model switch or a new conversation from the user's Stop.
        can_go_on: {type: boolean, description: Whether this kind of ending can be continued.}
        by_hand: {type: boolean, description: Whether the user typed or picked its last token.}
        incomplete: {type: boolean, description: 'It had a format, and has not met it.'}
        calls: {type: array, items: {$ref: '#/components/schemas/ToolCall'}}
        text: {type: string, description: 'Without special tokens, calls or the stop string.'}
        reasoning: {type: string}
        loop: {anyOf: [{$ref: '#/components/schemas/Loop'}, {type: 'null'}]}
        timing: {$ref: '#/components/schemas/Timing'}
    Loop:
      type: object
      required: [begin, again, repeats]
      properties:
        begin: {type: integer, description: The position where its first round starts.}
        again: {type: integer, description: The position where its second round starts.}
        repeats: {type: integer}
    Timing:
      description: Pauses are left out.
      type: object
      required: [first_token_ms, total_ms, tokens_per_second, cached_tokens, counted_tokens]
      properties:
        first_token_ms: {type: [number, 'null']}
        total_ms: {type: number}
        tokens_per_second: {type: [number, 'null']}
        cached_tokens: {type: [integer, 'null'], description: Null where a served engine does not report it.}
        counted_tokens:
          type: [integer, 'null']
          description: A served engine's own count of a prompt that we could only estimate.
    Summary:
      type: object
      required: [log10_p, log10_p_after, first_cut, not_favourite, stages]
      properties:
        log10_p: {type: [number, 'null'], description: Of all the tokens together.}
        log10_p_after: {type: [number, 'null'], description: 'Null if a dial cut one of them, at `first_cut`.'}
        first_cut: {type: [integer, 'null']}
        not_favourite: {type: integer}
        stages: {type: array, items: {$ref: '#/components/schemas/StageTotals'}}
    StageTotals:
      description: At how many `tokens` a stage was on, `acted`, and changed the favourite.
      type: object
      required: [name, tokens, acted, changed_favourite, skipped]
      properties:
        name: {type: string}
        tokens: {type: integer}
        acted: {type: integer}
        changed_favourite: {type: integer}
        skipped: {type: [string, 'null']}
    Guess:
      type: object
      allOf: [{$ref: '#/components/schemas/NamedToken'}]
      required: [p, p_after]
      properties:
        p: {$ref: '#/components/schemas/Odds', description: The model's own odds.}
        p_after: {$ref: '#/components/schemas/Odds', description: 'The odds after the dials, given XTC''s roll.'}
    TokenPart: {enum: [answer, reasoning, marker]}
    Picker: {enum: [greedy, dice, hand, leash]}
    TokenBasics:
      type: object
      allOf: [{$ref: '#/components/schemas/Guess'}]
      required: [adds, unfinished, part, picked_by, p_expected, rank, surprise, top, rest, rest_after, rest_count]
      properties:
        adds: {type: string, description: The whole characters that it adds.}
        unfinished: {type: boolean, description: Whether it ends inside a character.}
        part: {$ref: '#/components/schemas/TokenPart'}
        picked_by: {$ref: '#/components/schemas/Picker'}
        p_expected:
          $ref: '#/components/schemas/Odds'
          description: The odds after the dials, averaged over XTC's roll.
        rank: {type: [integer, 'null'], description: From 1. Null where a served engine does not report it.}
        surprise: {type: [number, 'null'], description: −log₂ `p`.}
        top: {type: array, items: {$ref: '#/components/schemas/Guess'}, description: The model's best five.}
        rest: {$ref: '#/components/schemas/Odds', description: Everything else.}
        rest_after: {$ref: '#/components/schemas/Odds'}
        rest_count: {type: integer}
    Token:
      type: object
      allOf: [{$ref: '#/components/schemas/TokenBasics'}]
      required: [torn]
      properties:
        torn: {type: boolean, description: The runner-up had at least two thirds of the favourite's odds.}
        allowed:
          $ref: '#/components/schemas/Odds'
          description: Under a format or with tools, the share of the model's odds that was let through.
        forced: {type: boolean, description: The format removed the model's favourite.}
        unfit: {type: array, items: {type: integer}, description: The guesses that the format removed.}
        struck: {type: array, items: {$ref: '#/components/schemas/Struck'}, description: Earlier picks here.}
    Struck:
      type: object
      required: [id, text, ban]
      properties:
        id: {type: integer}
        text: {type: string, description: What had been written from that token on.}
        ban: {type: string}
    ToolCall:
      type: object
      required: [id, name, arguments]
      properties:
        id: {type: string}
        name: {type: string}
        arguments: {type: string, description: A JSON object.}
    ToolUse:
      type: object
      required: [choice]
      properties:
        choice: {enum: [auto, none, required]}
        tool: {type: string, description: 'If it is named, this one must be called.'}
        several: {type: boolean}
    ChoicesRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer, description: Any token of the choice.}
    ChoiceOdds:
      type: object
      required: [choices]
      properties:
        choices:
          description: The likeliest comes first.
          type: array
          items:
            type: object
            required: [text, logprob, share, picked]
            properties:
              text: {type: string}
              logprob: {type: number, description: 'Of its tokens, and then of the end token.'}
              share: {type: number, description: Of all the choices' odds.}
              picked: {type: boolean}

    # Cases
    CaseMatch: {enum: [contains, equal, regex]}
    CaseRequest:
      type: object
      required: [text]
      properties:
        id: {type: integer, description: That of the case to change.}
        text: {type: string}
        expected: {type: [string, 'null']}
        system: {type: [string, 'null'], description: It takes the place of each version's.}
    CasesChange:
      type: object
      additionalProperties: false
      properties:
        match: {$ref: '#/components/schemas/CaseMatch'}
        max_tokens: {type: integer}
        cases: {type: array, items: {$ref: '#/components/schemas/CaseRequest'}}
        remove: {type: array, items: {type: integer}, description: The ids of cases or versions.}
    CasesAdded:
      type: object
      required: [added, notes]
      properties:
        added: {type: integer}
        notes: {type: array, items: {type: string}, description: The rows and columns that were left out.}
    CaseVersionRequest:
      type: object
      additionalProperties: false
      properties:
        system: {type: [string, 'null']}
        model: {type: [string, 'null'], description: The default is the model in use.}
        precision: {anyOf: [{$ref: '#/components/schemas/Precision'}, {type: 'null'}]}
        edits: {$ref: '#/components/schemas/ModelEditsRequest'}
    CaseVersion:
      type: object
      required: [id, system, model, precision, edits, passed, failed]
      properties:
        id: {type: integer}
        system: {type: [string, 'null']}
        model: {type: string}
        precision: {anyOf: [{$ref: '#/components/schemas/Precision'}, {type: 'null'}]}
        edits: {$ref: '#/components/schemas/ModelEdits'}
        passed: {type: integer}
        failed: {type: integer}
    CaseResult:
      type: object
      required: [text, cut, passed, logprob, error]
      properties:
        text: {type: string}
        cut: {type: boolean, description: It reached the length limit.}
        passed: {type: [boolean, 'null'], description: Null if nothing is expected.}
        logprob: {type: [number, 'null'], description: Of the expected answer.}
        error: {type: [string, 'null']}
    CaseRow:
      type: object
      required: [id, text, expected, system, changed, results]
      properties:
        id: {type: integer}
        text: {type: string}
        expected: {type: [string, 'null']}
        system: {type: [string, 'null']}
        changed: {enum: [verdict, answer, nothing], description: What differs between the versions.}
        results:
          description: One for each version. It is null until it has run.
          type: array
          items: {anyOf: [{$ref: '#/components/schemas/CaseResult'}, {type: 'null'}]}
    CaseTable:
      type: object
      required: [match, max_tokens, running, versions, cases]
      properties:
        match: {$ref: '#/components/schemas/CaseMatch'}
        max_tokens: {type: integer}
        running: {type: boolean}
        versions: {type: array, items: {$ref: '#/components/schemas/CaseVersion'}}
        cases: {type: array, items: {$ref: '#/components/schemas/CaseRow'}}
    CasesEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type]
      properties:
        type: {const: cases}

    # Inspecting
    InspectRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        dials:
          anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]
          description: The answer's own, if left out.
        search: {type: [string, 'null']}
        whole: {type: boolean, description: 'With `scores_on_request`, it gives the whole funnel for the partial one.'}
        xtc_cuts: {type: boolean, description: 'With `whole`, which of XTC''s outcomes to show. True if left out.'}
    AnyFunnel: {anyOf: [{$ref: '#/components/schemas/Funnel'}, {$ref: '#/components/schemas/PartialFunnel'}]}
    Funnel:
      type: object
      required: [position, vocabulary, as_written, matches_stored, written, pick, stages, guesses, found, rest, dice, served]
      properties:
        position: {type: integer}
        vocabulary: {type: integer}
        as_written: {type: boolean, description: Whether these are the dials that were used.}
        matches_stored: {type: boolean, description: Whether the recomputed odds equal the stored ones.}
        written: {type: integer, description: The token that stands in the answer.}
        pick: {type: integer, description: "What these dials pick with the answer's own roll, or `written` if a server rolled."}
        stages: {type: array, items: {$ref: '#/components/schemas/StageReport'}, description: Each stage that is on.}
        guesses: {type: array, items: {$ref: '#/components/schemas/InspectedGuess'}, description: The best guesses.}
        found:
          type: array
          items: {$ref: '#/components/schemas/InspectedGuess'}
          description: The guesses that match `search`.
        rest: {$ref: '#/components/schemas/FunnelRest'}
        dice: {anyOf: [{$ref: '#/components/schemas/Dice'}, {type: 'null'}], description: Null at temperature 0 and where a server rolled.}
        served: {anyOf: [{$ref: '#/components/schemas/ServersPick'}, {type: 'null'}], description: Set if scores were fetched.}
    ServersPick:
      type: object
      required: [drift, rolled, xtc_is_open]
      properties:
        drift: {type: number, description: The most by which a guess's odds differ from those reported while writing.}
        rolled: {type: boolean, description: Whether the pick rests on the server's dice.}
        xtc_is_open: {type: boolean, description: Whether XTC has two outcomes.}
    StageReport:
      type: object
      required: [name, kept, acted, changed_favourite]
      properties:
        name: {type: string}
        kept: {type: integer}
        acted: {type: boolean}
        changed_favourite: {type: boolean}
        skipped: {type: string, description: The reason.}
        value:
          type: number
          description: The temperature used, XTC's roll, Mirostat's limit, adaptive-p's aim or the share that a format allowed.
    InspectedGuess:
      type: object
      allOf: [{$ref: '#/components/schemas/NamedToken'}]
      required: [rank, score, p, p_by_stage, p_after, cut_by, charges]
      properties:
        rank: {type: integer}
        score: {type: number}
        p: {type: number}
        p_by_stage: {type: array, items: {type: number}}
        p_after: {type: number}
        cut_by: {type: [string, 'null']}
        charges: {type: array, items: {$ref: '#/components/schemas/Charge'}}
        spelling: {type: array, items: {type: string}}
    Charge:
      description: What a penalty took from a guess's score.
      type: object
      required: [stage, amount, count, text, begin, end, lead_in]
      properties:
        stage: {type: string}
        amount: {type: number}
        count: {type: integer}
        text:
          type: string
          description: >-
            The text charged for, which runs from position `begin` to `end`. Positions in the prompt are negative.
        begin: {type: integer}
        end: {type: integer}
        lead_in: {type: string, description: The text before it.}
    FunnelRest:
      description: The tokens that are not among the `guesses`.
      type: object
      required: [count, kept, p, p_after]
      properties:
        count: {type: integer}
        kept: {type: integer}
        p: {type: number}
        p_after: {type: number}
    Dice:
      type: object
      required: [roll, pick_start, pick_end, segments]
      properties:
        roll: {type: number}
        pick_start: {type: number}
        pick_end: {type: number}
        segments: {type: array, items: {$ref: '#/components/schemas/TokenOdds'}, description: The widest ones.}
    TokenOdds:
      type: object
      allOf: [{$ref: '#/components/schemas/NamedToken'}]
      required: [p]
      properties:
        p: {type: number}
    PartialFunnel:
      description: What can be told from the top guesses that a served engine reported.
      type: object
      required: [partial, position, vocabulary, as_written, written, blind_from, stages, guesses, rest]
      properties:
        partial: {type: boolean}
        position: {type: integer}
        vocabulary: {type: integer}
        as_written: {type: boolean}
        written: {type: integer}
        blind_from: {type: [string, 'null'], description: The stage from which nothing can be told.}
        stages: {type: array, items: {$ref: '#/components/schemas/PartialStage'}}
        guesses: {type: array, items: {$ref: '#/components/schemas/PartialGuess'}}
        rest: {$ref: '#/components/schemas/PartialRest'}
    PartialStage:
      type: object
      required: [name, kept, skipped]
      properties:
        name: {type: string}
        kept: {$ref: '#/components/schemas/Range'}
        skipped: {type: string}
    PartialGuess:
      type: object
      allOf: [{$ref: '#/components/schemas/TokenOdds'}]
      required: [p_after, cut_by]
      properties:
        p_after: {$ref: '#/components/schemas/Range'}
        cut_by: {type: [string, 'null']}
    PartialRest:
      type: object
      required: [p]
      properties:
        p: {type: number}
    ExploreRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        rounds: {type: [integer, 'null']}
    Exploration:
      type: object
      required: [nodes]
      properties:
        nodes: {type: array, items: {$ref: '#/components/schemas/ExploredNode'}}
    ExploredNode:
      type: object
      allOf: [{$ref: '#/components/schemas/TokenOdds'}]
      required: [parent, p_path, ends]
      properties:
        parent: {type: [integer, 'null'], description: An index in `nodes`.}
        p_path: {type: number}
        ends: {type: boolean}
    TallyRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        dials:
          anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]
          description: The answer's own, if left out.
        samples: {type: [integer, 'null'], default: 200}
        tokens: {type: [integer, 'null'], default: 1}
        seed: {type: [integer, 'null'], description: Sample n uses `seed` + n.}
    TallyStarted:
      type: object
      required: [tally, seed]
      properties:
        tally: {type: integer, description: The number in its events.}
        seed: {type: integer}
    Tally:
      type: object
      required: [tally, samples, done, finished, error, distinct, groups, rest]
      properties:
        tally: {type: integer}
        samples: {type: integer}
        done: {type: integer}
        finished: {type: boolean}
        error: {type: [string, 'null']}
        distinct: {type: integer}
        groups:
          description: The outcomes that are likely enough for a row. Their odds choose them, not their counts.
          type: array
          items: {$ref: '#/components/schemas/TallyGroup'}
        rest: {$ref: '#/components/schemas/TallyRest'}
    TallyGroup:
      type: object
      required: [ids, text, count, p]
      properties:
        ids: {type: array, items: {type: integer}}
        text: {type: string}
        count: {type: integer}
        p: {type: [number, 'null'], description: Null for several tokens under a ban.}
    TallyRest:
      type: object
      required: [count, p, examples]
      properties:
        examples:
          description: Up to 20 of the outcomes that `count` counts.
          type: array
          items: {$ref: '#/components/schemas/TallyGroup'}
        count: {type: integer}
        p: {type: [number, 'null'], description: Null for several tokens under a ban.}

    # The book
    PartKind:
      description: book.md says what each may be.
      enum: [system, character, persona, lore, memories, documents, examples, tools, greeting, history, whiteboard,
        message, post_history, prefill, template]
    PartSetup:
      type: object
      required: [text, permanent, late]
      properties:
        text: {type: string}
        permanent: {type: boolean}
        late: {type: boolean}
    PartRequest:
      type: object
      additionalProperties: false
      properties:
        text: {type: [string, 'null']}
        permanent: {type: [boolean, 'null']}
        late: {type: [boolean, 'null']}
    BookParts:
      type: object
      required: [system, character, persona, lore, memories, documents, examples, tools, greeting, history, whiteboard,
        message, post_history, prefill, template]
      properties:
        system: {$ref: '#/components/schemas/PartSetup'}
        character: {$ref: '#/components/schemas/PartSetup'}
        persona: {$ref: '#/components/schemas/PartSetup'}
        lore: {$ref: '#/components/schemas/PartSetup'}
        memories: {$ref: '#/components/schemas/PartSetup'}
        documents: {$ref: '#/components/schemas/PartSetup'}
        examples: {$ref: '#/components/schemas/PartSetup'}
        tools: {$ref: '#/components/schemas/PartSetup'}
        greeting: {$ref: '#/components/schemas/PartSetup'}
        history: {$ref: '#/components/schemas/PartSetup'}
        whiteboard: {$ref: '#/components/schemas/PartSetup'}
        message: {$ref: '#/components/schemas/PartSetup'}
        post_history: {$ref: '#/components/schemas/PartSetup'}
        prefill: {$ref: '#/components/schemas/PartSetup'}
        template: {$ref: '#/components/schemas/PartSetup'}
    Book:
      type: object
      required: [parts, context, answer_room, take_notes, send_notes, notes_budget]
      properties:
        parts: {$ref: '#/components/schemas/BookParts'}
        context: {type: [integer, 'null']}
        answer_room: {type: [integer, 'null']}
        take_notes: {type: boolean}
        send_notes: {type: boolean}
        notes_budget: {type: integer}
        tool_use: {$ref: '#/components/schemas/ToolUse'}
        play: {anyOf: [{$ref: '#/components/schemas/Play'}, {type: 'null'}]}
        inserts:
          type: array
          items: {$ref: '#/components/schemas/Insert'}
          description: In an answer's book, what was made from its `play` or its client's messages.
        from_client: {type: boolean}
    PartOrText: {anyOf: [{type: string}, {$ref: '#/components/schemas/PartRequest'}]}
    BookRequest:
      type: object
      additionalProperties: false
      properties:
        parts:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/PartOrText'}
          description: By kind of part.
        context: {type: [integer, 'null']}
        answer_room: {type: [integer, 'null']}
        take_notes: {type: [boolean, 'null'], default: false}
        send_notes: {type: [boolean, 'null'], default: true}
        notes_budget: {type: [integer, 'null'], default: 200}
        tool_use: {$ref: '#/components/schemas/ToolUse'}
        play: {anyOf: [{$ref: '#/components/schemas/PlayRequest'}, {type: 'null'}]}
        inserts:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/Insert'}
          description: Ignored, so that an answer's book can be sent back as it is.
        from_client: {type: [boolean, 'null'], description: Ignored too.}
    Insert:
      type: object
      required: [kind, label, text, role, depth, why, left_out]
      properties:
        kind: {$ref: '#/components/schemas/PartKind'}
        label: {type: string}
        text: {type: string}
        role: {type: string}
        depth: {type: [integer, 'null']}
        why: {type: string}
        left_out: {type: boolean}
        calls: {type: array, items: {$ref: '#/components/schemas/ToolCall'}}
        call_id: {type: string}
    Play:
      type: object
      required: [character, lorebooks, prompts, user, greeting, lore_budget, scan_depth, whole_words]
      properties:
        character:
          type: [string, 'null']
          description: The id of an imported file, as are `lorebooks` and `prompts`.
        lorebooks: {type: array, items: {type: string}}
        prompts: {type: [string, 'null']}
        user: {type: string}
        greeting: {type: integer, description: 'From 0, or -1 for none.'}
        lore_budget: {type: [integer, 'null']}
        scan_depth: {type: integer}
        whole_words: {type: boolean}
    PlayRequest:
      description: GET /api/book gives the usual value of each field.
      type: object
      additionalProperties: false
      properties:
        character: {type: [string, 'null']}
        lorebooks: {type: [array, 'null'], items: {type: string}}
        prompts: {type: [string, 'null']}
        user: {type: [string, 'null']}
        greeting: {type: [integer, 'null']}
        lore_budget: {type: [integer, 'null']}
        scan_depth: {type: [integer, 'null']}
        whole_words: {type: [boolean, 'null']}
    BookTable:
      type: object
      required: [parts, defaults, play, context]
      properties:
        parts: {type: array, items: {$ref: '#/components/schemas/PartDefinition'}}
        defaults: {$ref: '#/components/schemas/Book'}
        play: {$ref: '#/components/schemas/Play', description: The usual one.}
        context: {$ref: '#/components/schemas/ContextLimits'}
    PartDefinition:
      type: object
      required: [kind, label, means, written, optional, movable]
      properties:
        kind: {$ref: '#/components/schemas/PartKind'}
        label: {type: string}
        means: {type: string}
        written: {type: boolean, description: Whether a book sets its `text`.}
        optional: {type: boolean, description: Whether a book sets `permanent`.}
        movable: {type: boolean, description: Whether a book sets `late`.}
    ContextLimits:
      type: object
      required: [min, max]
      properties:
        min: {type: integer}
        max: {type: integer}
    CountRequest:
      type: object
      additionalProperties: false
      properties:
        question: {type: [string, 'null']}
        parent: {type: [integer, 'null'], description: The ended answer that this question follows.}
        beside:
          type: [integer, 'null']
          description: Asks in that answer's place, after the same parent, and with its question unless one is given.
        alone: {type: [boolean, 'null'], description: Asks with no history.}
        use_setup:
          type: [boolean, 'null']
          description: >-
            Takes what the request leaves out from the set-up and the model's saved leash, fitted to the model. With no
            `parent`, `beside` or `alone`, the question then follows the shown answer, and asking is refused with 409
            while that is being written.
        system: {type: [string, 'null']}
        thinking: {type: [boolean, 'null']}
        raw: {type: [boolean, 'null'], description: 'Sends the question as it is, with no template.'}
        book: {anyOf: [{$ref: '#/components/schemas/BookRequest'}, {type: 'null'}]}
        dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
        with_dropped: {type: [boolean, 'null'], description: Lists the dropped messages among the parts.}
        with_tokens: {type: [boolean, 'null']}
    SentRequest:
      type: object
      additionalProperties: false
      properties:
        with_tokens: {type: [boolean, 'null']}
    Count:
      type: object
      required: [prompt, tokens, parts, dropped_messages, dropped_tokens, context, answer_room, free, problem, merged,
        notes, notes_budget]
      properties:
        prompt: {type: string, description: The exact text.}
        tokens: {type: integer}
        parts:
          type: array
          items: {$ref: '#/components/schemas/Part'}
          description: In order. The `tokens` of those that are not dropped sum to the total.
        dropped_messages: {type: integer}
        dropped_tokens: {type: integer}
        context: {type: integer}
        answer_room: {type: integer}
        free: {type: integer, description: Below 0 if it does not fit.}
        problem: {type: [string, 'null'], description: Why it does not fit.}
        merged: {type: [string, 'null'], description: How the messages were changed to suit the template.}
        notes: {type: array, items: {type: integer}, description: The ids of the notes in the book.}
        notes_budget: {type: integer, description: The budget that held.}
        prompt_ids: {type: array, items: {type: integer}, description: 'Only `with_tokens`, as are the next two.'}
        token_texts: {type: array, items: {type: string}}
        token_kinds: {type: array, items: {$ref: '#/components/schemas/PartKind'}}
    Part:
      type: object
      required: [kind, text, tokens, permanent, dropped, next]
      properties:
        kind: {$ref: '#/components/schemas/PartKind'}
        text: {type: string}
        tokens: {type: integer}
        permanent: {type: boolean}
        dropped: {type: boolean}
        next: {type: boolean, description: Whether it is the next to drop.}
        role: {enum: [system, user, assistant], description: 'In the history, and for a part from a file or a client.'}
        message: {type: integer, description: Its index in the history.}
        label: {type: string, description: 'For a part from a file or a client, as is `depth`.'}
        depth: {type: [integer, 'null']}
        why: {type: string, description: Why this lore is in the book.}
    Note:
      type: object
      required: [id, source, text, basis, evidence, flagged, pinned, 'off']
      properties:
        id: {type: integer}
        source: {type: [integer, 'null'], description: The answer that it was taken after.}
        text: {type: string}
        basis:
          enum: [question, answer, hand, none]
          description: >-
            Whose words it rests on. A note taken from a question is the user's own sentence, word for word, so its
            `text` equals its `evidence`. Notes are taken from an answer only in a roleplay.
        evidence: {type: string, description: 'The sentence that supports it, or why it is flagged.'}
        flagged: {type: boolean}
        pinned: {type: boolean}
        'off': {type: boolean}
    NoteTrip:
      description: 'The request that took the notes: how many tokens were `sent`, `cached` and `written`.'
      type: object
      required: [sent, cached, written, total_ms, text, error]
      properties:
        sent: {type: integer}
        cached: {type: [integer, 'null']}
        written: {type: integer}
        total_ms: {type: number}
        text: {type: string}
        error: {type: [string, 'null']}
    TextRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
    NoteChangeRequest:
      type: object
      additionalProperties: false
      properties:
        text: {type: [string, 'null'], description: Setting it lifts a flag.}
        pinned: {type: [boolean, 'null']}
        'off': {type: [boolean, 'null']}
    ProbeRequest:
      type: object
      additionalProperties: false
      properties:
        fact: {type: [string, 'null']}
        longest: {type: [integer, 'null'], default: 2048}
    ProbeStarted:
      type: object
      required: [probe]
      properties:
        probe: {type: integer, description: The number in its events.}
    Probe:
      type: object
      required: [probe, fact, word, longest, points, progress, finished, error]
      properties:
        probe: {type: integer}
        fact: {type: string}
        word: {type: string}
        longest: {type: integer}
        points: {type: array, items: {$ref: '#/components/schemas/ProbePoint'}}
        progress: {type: number, description: From 0 to 1.}
        finished: {type: boolean}
        error: {type: [string, 'null']}
    ProbePoint:
      type: object
      required: [length, tokens, depth, p, favourite]
      properties:
        length: {type: integer}
        tokens: {type: integer}
        depth: {type: [number, 'null'], description: Null for the book without the fact.}
        p: {$ref: '#/components/schemas/Odds'}
        favourite: {type: string}

    # Labs
    SplitRequest:
      type: object
      additionalProperties: false
      required: [texts]
      properties:
        texts: {type: array, items: {type: string}}
    VocabularyHead:
      type: object
      required: [name, label, size, merges]
      properties:
        name: {type: string}
        label: {type: string}
        size: {type: integer}
        merges: {type: boolean, description: Whether its merges are known.}
    SplitList:
      type: object
      required: [vocabularies]
      properties:
        vocabularies: {type: array, items: {$ref: '#/components/schemas/Splits'}}
    Splits:
      type: object
      allOf: [{$ref: '#/components/schemas/VocabularyHead'}]
      required: [texts]
      properties:
        texts: {type: array, items: {$ref: '#/components/schemas/Split'}}
    Split:
      type: object
      required: [count, words]
      properties:
        count: {type: integer}
        words: {type: array, items: {$ref: '#/components/schemas/SplitWord'}, description: 'The first 1,000 tokens.'}
    SplitWord:
      type: object
      required: [text, tokens]
      properties:
        text: {type: string}
        tokens: {type: array, items: {$ref: '#/components/schemas/TokenBox'}}
    TokenBox:
      type: object
      allOf: [{$ref: '#/components/schemas/NamedToken'}]
      required: [piece]
      properties:
        piece: {type: boolean, description: Whether it holds only part of a character.}
    TextCount:
      type: object
      required: [characters, words, vocabularies]
      properties:
        characters: {type: integer}
        words: {type: integer}
        vocabularies: {type: array, items: {$ref: '#/components/schemas/VocabularyCount'}}
    VocabularyCount:
      type: object
      allOf: [{$ref: '#/components/schemas/VocabularyHead'}]
      required: [count]
      properties:
        count: {type: integer}
    MergesRequest:
      type: object
      additionalProperties: false
      required: [vocabulary, word]
      properties:
        vocabulary: {type: string, description: '`gpt2`, `o200k_base` or `model`.'}
        word: {type: string}
    MergeSteps:
      type: object
      required: [steps]
      properties:
        steps:
          type: array
          items: {$ref: '#/components/schemas/MergeStep'}
          description: The word as bytes, and after each merge.
    MergeStep:
      type: object
      required: [rank, tokens]
      properties:
        rank: {type: [integer, 'null']}
        tokens: {type: array, items: {$ref: '#/components/schemas/TokenBox'}}
    TrainingRequest:
      type: object
      additionalProperties: false
      required: [text, merges]
      properties:
        text: {type: string}
        merges: {type: integer}
        test: {type: [string, 'null']}
    Training:
      type: object
      required: [merges, pairs, words, word_count, alphabet, test]
      properties:
        merges: {type: array, items: {$ref: '#/components/schemas/Pair'}}
        pairs: {type: array, items: {$ref: '#/components/schemas/Pair'}, description: The commonest that are left.}
        words: {type: array, items: {$ref: '#/components/schemas/TrainingWord'}, description: The first of them.}
        word_count: {type: integer}
        alphabet: {type: array, items: {type: string}}
        test:
          type: array
          items: {type: array, items: {$ref: '#/components/schemas/TestPiece'}}
          description: The pieces of each word of `test`.
    Pair:
      type: object
      required: [left, right, count]
      properties:
        left: {type: string}
        right: {type: string}
        count: {type: integer}
    TrainingWord:
      type: object
      required: [count, symbols]
      properties:
        count: {type: integer}
        symbols: {type: array, items: {type: string}}
    TestPiece:
      type: object
      required: [text, known]
      properties:
        text: {type: string}
        known: {type: boolean}
    PassageRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, description: It is sent with no template.}
        picked: {type: [array, 'null'], items: {type: integer}, description: The ids of up to 200 tokens after it.}
    NextRequest:
      type: object
      additionalProperties: false
      required: [text, settings]
      properties:
        text: {type: string, description: It is sent with no template.}
        picked: {type: [array, 'null'], items: {type: integer}, description: The ids of up to 200 tokens after it.}
        settings: {type: array, items: {$ref: '#/components/schemas/Dials'}}
        seed: {type: [integer, 'null']}
    NextToken:
      type: object
      required: [picked, funnels]
      properties:
        picked: {type: array, items: {$ref: '#/components/schemas/Token'}, description: With their odds.}
        funnels:
          type: array
          items: {$ref: '#/components/schemas/Funnel'}
          description: One for each of the `settings`.
    DrawRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, description: It is sent with no template.}
        picked: {type: [array, 'null'], items: {type: integer}, description: The ids of up to 200 tokens after it.}
        dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
        samples: {type: [integer, 'null'], default: 200}
        seed: {type: [integer, 'null']}
        right: {type: [array, 'null'], items: {type: string}, description: The words that count as a right answer.}
        wrong: {type: [array, 'null'], items: {type: string}}
    Verdict:
      enum: [right, wrong, junk, unjudged]
      description: A piece of a character is `unjudged` if a served engine cannot go on from it.
    Draws:
      type: object
      required: [samples, seed, groups, totals]
      properties:
        samples: {type: integer}
        seed: {type: integer}
        groups: {type: array, items: {$ref: '#/components/schemas/DrawGroup'}}
        totals:
          anyOf: [{$ref: '#/components/schemas/VerdictTotals'}, {type: 'null'}]
          description: Null with no `right`.
    DrawGroup:
      type: object
      allOf: [{$ref: '#/components/schemas/TokenOdds'}]
      required: [count]
      properties:
        count: {type: integer}
        goes_on: {type: string}
        verdict: {$ref: '#/components/schemas/Verdict'}
    VerdictTotals:
      type: object
      required: [right, wrong, junk, unjudged]
      properties:
        right: {type: integer}
        wrong: {type: integer}
        junk: {type: integer}
        unjudged: {type: integer}
    LoopStep:
      type: object
      required: [passed, cached, layers, weight_bytes_read, cache_bytes_read, cache_bytes, state_bytes, ms, token]
      properties:
        passed:
          type: array
          items: {$ref: '#/components/schemas/NamedToken'}
          description: The tokens that went through the model in this round.
        cached: {type: integer}
        layers: {type: integer}
        weight_bytes_read: {type: integer}
        cache_bytes_read: {type: integer}
        cache_bytes: {type: integer}
        state_bytes: {type: integer}
        ms: {type: number}
        token: {$ref: '#/components/schemas/Token'}
    CostRequest:
      type: object
      additionalProperties: false
      required: [context]
      properties:
        model: {type: [string, 'null'], description: 'As `seeit cost` takes it, or `loaded`.'}
        config: {type: [string, 'null'], description: The text of a config.json.}
        bits: {type: [number, 'null']}
        device: {type: [string, 'null']}
        memory_gb: {type: [number, 'null']}
        bandwidth_gbs: {type: [number, 'null']}
        tflops: {type: [number, 'null']}
        devices: {type: [integer, 'null']}
        context: {type: integer}
    Cost:
      description: As `seeit cost` gives it. labs.md explains the sums.
      type: object
      required: [model, weights, weights_estimated, weight_bytes, kv_bytes_per_token, context, cache_bytes, device,
        active_weights, active_bytes, state_bytes,
        devices, memory_bytes, fits, prefill, prefill_ms, decode, decode_ms]
      properties:
        model: {type: string}
        weights: {type: number}
        weights_estimated: {type: boolean}
        weight_bytes: {type: number}
        kv_bytes_per_token: {type: number}
        context: {type: integer}
        cache_bytes: {type: number}
        active_weights: {type: number, description: The weights that one token uses.}
        active_bytes: {type: number}
        state_bytes: {type: number, description: 'What the layers with no attention keep, however long the text.'}
        device: {$ref: '#/components/schemas/Device'}
        devices: {type: integer}
        memory_bytes: {type: number}
        fits: {type: boolean}
        prefill: {$ref: '#/components/schemas/StepCost'}
        prefill_ms: {type: number}
        decode: {$ref: '#/components/schemas/StepCost'}
        decode_ms: {type: number}
    DeviceFigures:
      type: object
      required: [memory_gb, bandwidth_gbs, tflops]
      properties:
        memory_gb: {type: number}
        bandwidth_gbs: {type: number}
        tflops: {type: number}
    Device:
      type: object
      allOf: [{$ref: '#/components/schemas/DeviceFigures'}]
      required: [name, label]
      properties:
        name: {type: string}
        label: {type: string}
    StepCost:
      type: object
      required: [reading_ms, computing_ms, bound]
      properties:
        reading_ms: {type: number}
        computing_ms: {type: number}
        bound: {enum: [memory, compute]}
    PositionRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
    Lens:
      type: object
      required: [token, layers, curves, tokens_before, before, embedding]
      properties:
        token:
          $ref: '#/components/schemas/NamedToken'
          description: The answer's token, or the favourite after a passage.
        layers: {type: array, items: {$ref: '#/components/schemas/LensLayer'}}
        curves: {type: array, items: {$ref: '#/components/schemas/LensCurve'}, description: 'The final three best, and `token`, layer by layer.'}
        tokens_before: {type: integer}
        before: {type: array, items: {$ref: '#/components/schemas/NamedToken'}, description: 'The last few.'}
        embedding: {type: array, items: {type: number}, description: 'That of the very last.'}
    LensLayer:
      type: object
      required: [top, p, rank]
      properties:
        top: {type: array, items: {$ref: '#/components/schemas/TokenOdds'}, description: The best three.}
        p: {type: number, description: 'The odds of `token`, whose `rank` follows.'}
        rank: {type: integer}
    AttentionRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        layer:
          type: [integer, 'null']
          description: From 0. If it is left out, the mean of all. The same goes for `head`.
        head: {type: [integer, 'null']}
    PassageAttentionRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, description: It is sent with no template.}
        picked: {type: [array, 'null'], items: {type: integer}, description: The ids of up to 200 tokens after it.}
        layer:
          type: [integer, 'null']
          description: From 0. If it is left out, the mean of all. The same goes for `head`.
        head: {type: [integer, 'null']}
    Attention:
      type: object
      required: [layers, heads, texts, shares, sharpest]
      properties:
        layers: {type: integer}
        heads: {type: integer}
        texts: {type: array, items: {type: string}, description: The tokens before that position.}
        shares: {type: array, items: {type: number}}
        sharpest: {type: array, items: {type: array, items: {type: number}}, description: 'By layer and head, the largest share of any token but the first. A layer with no attention has none.'}
    TrainRequest:
      type: object
      additionalProperties: false
      properties:
        text: {type: [string, 'null'], description: 'The user''s own. Past 200 kB it is cut.'}
        false_percent: {type: integer, description: 'How often the toy text names the wrong capital. The default is 30.'}
        sentences: {type: array, items: {type: string}, description: 'Up to 50, each added 30 times.'}
        seed: {type: integer}
        steps: {type: integer, description: 'Up to 1,000. The default is 400.'}
        learning_rate: {type: number}
        step: {type: integer, description: 'With the toy text, 400 steps on questions and answers follow `steps`.'}
        prompt: {type: string}
        question: {type: string}
        slowly: {type: boolean, description: 'Asks for `nudge`.'}
    TrainView:
      type: object
      required: [step, last_step, chats, blown_up, weights, vocabulary, notice, text_start, losses, knobs, sample, guesses, reply, disputed, map, nudge]
      properties:
        step: {type: integer}
        last_step: {type: integer}
        chats: {type: boolean}
        blown_up: {type: boolean, description: 'The loss has been higher than at the start.'}
        weights: {type: integer}
        vocabulary: {type: integer}
        notice: {type: [string, 'null']}
        text_start: {type: string}
        losses: {type: array, items: {$ref: '#/components/schemas/LossPoint'}}
        knobs: {type: array, items: {type: [number, 'null']}, description: 'Some of the weights.'}
        sample: {type: string}
        guesses: {type: array, items: {$ref: '#/components/schemas/TokenOdds'}, description: 'After `prompt`.'}
        reply: {type: string, description: 'What it writes after `question`.'}
        disputed: {type: array, items: {$ref: '#/components/schemas/TokenOdds'}, description: 'The right capital and the wrong one.'}
        map: {type: array, items: {$ref: '#/components/schemas/GroupedWord'}}
        nudge: {anyOf: [{$ref: '#/components/schemas/Nudge'}, {type: 'null'}]}
    LossPoint:
      type: object
      required: [step, seen, held_back]
      properties:
        step: {type: integer}
        seen: {type: [number, 'null']}
        held_back: {type: [number, 'null']}
    GroupedWord:
      type: object
      required: [text, group, x, y]
      properties:
        text: {type: string}
        group: {type: string}
        x: {type: number}
        y: {type: number}
    Nudge:
      description: One token of the latest batch. All but `p_after` is from before the step.
      type: object
      required: [text, right, guesses, knobs, p_after]
      properties:
        text: {type: string}
        right: {$ref: '#/components/schemas/TokenOdds'}
        guesses: {type: array, items: {$ref: '#/components/schemas/TokenOdds'}}
        knobs: {type: array, items: {type: [number, 'null']}}
        p_after: {type: number}
    TrainedFolder:
      type: object
      required: [folder]
      properties:
        folder: {type: string}
    TensorList:
      type: object
      required: [tensors]
      properties:
        tensors: {type: array, items: {$ref: '#/components/schemas/Tensor'}}
    Tensor:
      type: object
      required: [name, part, layer, shape, weights]
      properties:
        name: {type: string}
        part: {enum: [embeddings, attention, recurrent, mlp, experts, norms, output]}
        layer: {type: [integer, 'null']}
        shape: {type: array, items: {type: integer}}
        weights: {type: integer}
    PatchRequest:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}
    Patch:
      type: object
      required: [rows]
      properties:
        rows: {type: array, items: {type: array, items: {type: number}}}
    NeighboursRequest:
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: {type: integer}
    Neighbourhood:
      type: object
      required: [token, row, neighbours]
      properties:
        token: {$ref: '#/components/schemas/NamedToken'}
        row: {type: array, items: {type: number}}
        neighbours: {type: array, items: {$ref: '#/components/schemas/Neighbour'}}
    Neighbour:
      type: object
      required: [id, text, likeness]
      properties:
        id: {type: integer}
        text: {type: string}
        likeness: {type: number, description: 'The cosine.'}
    WordMapRequest:
      type: object
      additionalProperties: false
      required: [words]
      properties:
        words: {type: array, items: {type: string}, description: 'Up to 40.'}
    WordMap:
      type: object
      required: [words]
      properties:
        words: {type: array, items: {$ref: '#/components/schemas/PlacedWord'}}
    PlacedWord:
      type: object
      required: [text, ids, x, y]
      properties:
        text: {type: string}
        ids: {type: array, items: {type: integer}}
        x: {type: number}
        y: {type: number}
    LensCurve:
      type: object
      required: [id, text, score, p, rank]
      properties:
        id: {type: integer}
        text: {type: string}
        score: {type: number, description: 'After the last layer.'}
        p: {type: array, items: {type: number}}
        rank: {type: array, items: {type: integer}}
    SayRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
        markdown: {type: boolean}
        compared: {type: array, items: {type: integer}, description: Two answers for the phones to show together.}
    AddStepRequest:
      type: object
      additionalProperties: false
      required: [title, step]
      properties:
        title: {type: string}
        step:
          description: One step, or several that are added together.
          anyOf:
            - {$ref: '#/components/schemas/LessonFileStep'}
            - {type: array, items: {$ref: '#/components/schemas/LessonFileStep'}}
    StepCount:
      type: object
      required: [steps]
      properties:
        steps: {type: integer}
    ScoreRequest:
      type: object
      additionalProperties: false
      properties:
        text: {type: string}
        ids: {type: array, items: {type: integer}, description: Tokens to score in place of all the other fields.}
        system: {type: [string, 'null']}
        answer: {type: [string, 'null']}
        raw: {type: [boolean, 'null']}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
    WhyRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
        system: {type: [string, 'null']}
        answer: {type: [string, 'null']}
        raw: {type: [boolean, 'null']}
        by: {enum: [sentence, word, null]}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
    DiffRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
        system: {type: [string, 'null']}
        answer: {type: [string, 'null']}
        raw: {type: [boolean, 'null']}
        other_text: {type: [string, 'null']}
        other_system: {type: [string, 'null']}
        other_model: {type: [string, 'null'], description: 'One that is on this machine, or on a server that is running.'}
        other_precision: {anyOf: [{$ref: '#/components/schemas/Precision'}, {type: 'null'}]}
        open: {type: [integer, 'null'], description: 'On a served engine, the one token that gets a `kl`.'}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
        other_edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}], description: 'Left out, the other side has the same edits, unless it is another model.'}
    OtherSide:
      type: object
      additionalProperties: false
      properties:
        other_text: {type: [string, 'null']}
        other_system: {type: [string, 'null']}
        other_model: {type: [string, 'null'], description: 'One that is on this machine, or on a server that is running.'}
        other_precision: {anyOf: [{$ref: '#/components/schemas/Precision'}, {type: 'null'}]}
        open: {type: [integer, 'null'], description: 'On a served engine, the one token that gets a `kl`.'}
        other_edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}], description: 'Left out, the other side has the same edits, unless it is another model.'}
    Precision: {enum: [int8, int4, stored, full]}
    CsvRequest:
      type: object
      additionalProperties: false
      required: [rows]
      properties:
        rows: {type: array, items: {type: array, items: {type: [string, number, boolean, 'null']}}}
    RequestCount:
      type: object
      required: [requests]
      properties:
        requests: {type: integer, description: The prompts that are still to be scored.}
    SelectionRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        tokens: {type: [integer, 'null'], description: How many are selected from there. The default is 1.}
        open: {type: [array, 'null'], items: {type: string}, description: The ids of sentences whose words are wanted.}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        rather_than_id: {type: [integer, 'null'], description: The same as one token.}
    EditsRequest:
      type: object
      additionalProperties: false
      required: [position, edits]
      properties:
        position: {type: integer}
        tokens: {type: [integer, 'null'], description: How many are selected from there. The default is 1.}
        open: {type: [array, 'null'], items: {type: string}, description: The ids of sentences whose words are wanted.}
        edits:
          type: object
          additionalProperties: {type: string}
          description: A new text for each piece's id. An empty one strikes it out.
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        rather_than_id: {type: [integer, 'null'], description: The same as one token.}
    PlainGuess:
      type: object
      allOf: [{$ref: '#/components/schemas/NamedToken'}]
      required: [p]
      properties:
        p: {type: number}
    JobList:
      type: object
      required: [jobs]
      properties:
        jobs:
          type: array
          items:
            type: object
            required: [id, kind, progress]
            properties:
              id: {type: integer}
              kind: {type: string, description: 'The route that started it, or `tally` or `probe`.'}
              progress: {type: [number, 'null'], description: From 0 to 1.}
    ScoredText:
      type: object
      required: [model, logprob, tokens]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel'}
        logprob: {type: number}
        tokens:
          type: array
          items:
            description: A first token with nothing before it has no odds.
            type: object
            required: [id, text, p, logprob, rank, top]
            properties:
              id: {type: integer}
              text: {type: string}
              p: {type: [number, 'null']}
              logprob: {type: [number, 'null']}
              rank: {type: [integer, 'null']}
              top: {type: array, items: {$ref: '#/components/schemas/PlainGuess'}}
        lead: {type: number, description: '`logprob` less that of the rival, if there is one.'}
    TokenBothWays:
      type: object
      required: [text, p, p_other, favourite_changes, top, top_other]
      properties:
        text: {type: string}
        p: {type: number}
        p_other: {type: number}
        favourite_changes: {type: boolean}
        top: {type: array, items: {$ref: '#/components/schemas/PlainGuess'}}
        top_other: {type: array, items: {$ref: '#/components/schemas/PlainGuess'}}
    Diff:
      type: object
      required: [model, answer, logprob, logprob_other, mean_kl, other, tokens]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel'}
        answer: {type: string}
        logprob: {type: number}
        logprob_other: {type: number}
        mean_kl: {type: [number, 'null']}
        other:
          type: object
          allOf: [{$ref: '#/components/schemas/AnswerModel'}]
          required: [question_alone]
          properties:
            question_alone: {type: boolean, description: 'It is a base model, and got nothing else of the book.'}
        tokens:
          type: array
          items:
            type: object
            allOf: [{$ref: '#/components/schemas/TokenBothWays'}]
            required: [kl]
            properties:
              kl: {type: [number, 'null']}
    WhyPiece:
      type: object
      required: [id, part, grain, text, logprob_without, logprob_alone, suffices, frame]
      properties:
        id: {type: string}
        part: {type: string, description: 'The kind of part that it is in, or `answer`.'}
        grain: {enum: [part, sentence, word]}
        text: {type: string}
        logprob_without: {type: [number, 'null'], description: 'Null until it is measured, or if no prompt is left.'}
        logprob_alone: {type: [number, 'null']}
        suffices: {type: boolean, description: Alone it brings back most of what the book adds.}
        frame: {type: boolean, description: It is in the question's last sentence or the answer's start.}
        lead_without: {type: [number, 'null']}
        lead_alone: {type: [number, 'null']}
    Why:
      type: object
      required: [answer, logprob, logprob_bare, pieces, verdict]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel', description: Only from `/api/why`.}
        answer: {type: string, description: The text whose odds these are.}
        logprob: {type: number}
        logprob_bare: {type: [number, 'null'], description: With nothing but the question and the answer's start.}
        pieces: {type: array, items: {$ref: '#/components/schemas/WhyPiece'}, description: In the book's order.}
        verdict:
          description: Null until every sentence is measured.
          type: [object, 'null']
          required: [kind, pieces]
          properties:
            kind: {enum: [needs, any_of, weights, spread]}
            pieces: {type: array, items: {type: string}}
        rival: {type: string}
        lead: {type: number, description: 'With a rival, the verdict goes by this.'}
        lead_bare: {type: [number, 'null']}
    PaintedBook:
      type: object
      allOf: [{$ref: '#/components/schemas/Why'}, {$ref: '#/components/schemas/RequestCount'}]
      required: [parts, done, progress, ms_left]
      properties:
        parts:
          type: array
          items:
            type: object
            required: [label, role, piece, runs]
            properties:
              label: {type: string}
              role: {type: string}
              piece: {type: [string, 'null'], description: 'The piece that is all of it, if it has several sentences.'}
              runs:
                description: Its finest pieces, each with the spaces before it and the sentence that it is in.
                type: array
                items:
                  type: object
                  required: [gap, piece, sentence]
                  properties:
                    gap: {type: string}
                    piece: {type: string}
                    sentence: {type: string}
        done: {type: boolean}
        progress: {type: number}
        ms_left: {type: number, description: An estimate.}
    AfterEdits:
      type: object
      required: [logprob, first, text]
      properties:
        logprob: {type: number, description: Of the whole selection.}
        first: {$ref: '#/components/schemas/TokenBothWays', description: 'Its first token, where the other is the edited book.'}
        text: {type: string, description: 'What the model writes from there, at temperature 0.'}

    # Lessons
    ModelEdits:
      type: object
      required: ['off', steer, summary]
      properties:
        'off': {type: array, items: {type: string}, description: 'Parts, as `head:9.6`, `mixer:9`, `mlp:5` or `expert:3.17`.'}
        steer: {type: array, items: {$ref: '#/components/schemas/Steer'}}
        summary: {type: string}
    Steer:
      type: object
      additionalProperties: false
      required: [vector, strength]
      properties:
        vector: {type: string, description: A vector's `id`.}
        strength: {type: number}
        name: {type: string}
        hash: {type: string, description: Of its numbers.}
    ModelEditsRequest:
      type: object
      additionalProperties: false
      properties:
        'off': {type: array, items: {type: string}}
        steer: {type: array, items: {$ref: '#/components/schemas/Steer'}}
        summary: {type: string, description: Ignored.}
    VectorRecords:
      description: By hash and then by layer, little-endian 32-bit floats in base64.
      type: object
      additionalProperties: {type: object, additionalProperties: {type: string}}
    WhereRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string}
        system: {type: [string, 'null']}
        answer: {type: [string, 'null']}
        raw: {type: [boolean, 'null']}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
    WhereInAnswerRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        tokens: {type: [integer, 'null']}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        rather_than_id: {type: [integer, 'null'], description: The same as one token.}
        tag: {type: [string, 'null']}
    Where:
      type: object
      required: [answer, logprob, lead, parts, mixers, heads, strongest, done, progress]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel'}
        answer: {type: string}
        rival: {type: string}
        logprob: {type: number}
        done: {type: boolean}
        progress: {type: number}
        lead: {type: [number, 'null']}
        parts: {type: array, items: {$ref: '#/components/schemas/PartEffect'}}
        mixers: {type: array, items: {$ref: '#/components/schemas/PartEffect'}}
        heads: {type: integer, description: In each layer.}
        strongest:
          description: The head or MLP that does most for the answer, by each measure.
          type: object
          required: [direct, 'off']
          properties:
            direct: {type: [string, 'null']}
            'off': {type: [string, 'null']}
    PartEffect:
      type: object
      required: [part, direct, logprob_off, lead_off]
      properties:
        part: {type: string}
        direct: {type: number}
        logprob_off: {type: [number, 'null'], description: Null until it is measured.}
        lead_off: {type: [number, 'null']}
    PatchingRequest:
      type: object
      additionalProperties: false
      required: [text, from]
      properties:
        text: {type: string}
        system: {type: [string, 'null']}
        answer: {type: [string, 'null']}
        raw: {type: [boolean, 'null']}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
        from: {type: string, description: The other prompt.}
        heads_at: {type: [integer, 'null'], description: 'Patches each head at this position, in place of the residual.'}
    PatchingInAnswerRequest:
      type: object
      additionalProperties: false
      required: [position, from]
      properties:
        position: {type: integer}
        tokens: {type: [integer, 'null']}
        rather_than: {type: [string, 'null'], description: A rival to the answer.}
        rather_than_id: {type: [integer, 'null'], description: The same as one token.}
        tag: {type: [string, 'null']}
        from: {type: string, description: The other prompt.}
        heads_at: {type: [integer, 'null'], description: 'Patches each head at this position, in place of the residual.'}
        from_answer: {type: [string, 'null'], description: In place of the answer's tokens before `position`.}
    Patching:
      type: object
      required: [answer, rival, logprob, lead, logprob_other, lead_other, tokens, tokens_other, partners,
        first_difference, cells, done, progress]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel'}
        answer: {type: string}
        rival: {type: string}
        logprob: {type: number}
        done: {type: boolean}
        progress: {type: number}
        lead: {type: number}
        logprob_other: {type: number}
        lead_other: {type: number}
        tokens: {type: array, items: {type: string}}
        tokens_other: {type: array, items: {type: string}}
        partners: {type: array, items: {type: [integer, 'null']}, description: Each token's position in the other prompt.}
        first_difference: {type: integer}
        cells: {type: array, items: {$ref: '#/components/schemas/PatchedCell'}}
    PatchedCell:
      type: object
      required: [layer, position, logprob, lead]
      properties:
        layer: {type: integer}
        position: {type: integer}
        head: {type: integer}
        logprob: {type: [number, 'null']}
        lead: {type: [number, 'null']}
    PushesRequest:
      type: object
      additionalProperties: false
      required: [position, part]
      properties:
        position: {type: integer}
        part: {type: string}
    Pushes:
      type: object
      required: [up, down]
      properties:
        up: {type: array, items: {$ref: '#/components/schemas/Push'}}
        down: {type: array, items: {$ref: '#/components/schemas/Push'}}
    Push:
      type: object
      required: [id, text, share]
      properties:
        id: {type: integer}
        text: {type: string}
        share: {type: number}
    RoutingRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
    Routing:
      type: object
      required: [first, tokens]
      properties:
        first: {type: integer, description: 'The position of the first token in the answer. Below 0, it is in the prompt.'}
        tokens: {type: array, items: {$ref: '#/components/schemas/RoutedToken'}, description: At most 192.}
    RoutedToken:
      type: object
      required: [text, experts]
      properties:
        text: {type: string}
        experts:
          type: array
          description: For each layer, the experts of the pass that read this token, the weightiest first.
          items: {type: array, items: {$ref: '#/components/schemas/ChosenExpert'}}
    ChosenExpert:
      type: object
      required: [expert, weight]
      properties:
        expert: {type: integer}
        weight: {type: number}
    RoutingContrastRequest:
      type: object
      additionalProperties: false
      required: [first, second]
      properties:
        first: {type: string, description: From 8 to 256 tokens.}
        second: {type: string}
    RoutingContrast:
      type: object
      required: [keenest, share_of_first, share_of_second, shared]
      properties:
        keenest: {type: string, description: 'The expert that most prefers the first text, judged on the first half of each.'}
        share_of_first: {type: number, description: The share of the tokens that it took in the second half.}
        share_of_second: {type: number}
        shared: {type: number, description: The share of the first text's choices that went to an expert that the second used too.}
    LensGridRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        follow: {type: [string, 'null'], description: Its first token is followed. The default is the one at `position`.}
        positions: {type: [integer, 'null'], description: The default is 16.}
    LensGrid:
      type: object
      required: [token, first, texts, p, rank]
      properties:
        token: {$ref: '#/components/schemas/NamedToken'}
        first: {type: integer, description: The position of the first text.}
        texts: {type: array, items: {type: string}}
        p: {type: array, items: {type: array, items: {type: number}}, description: By layer and then by position.}
        rank: {type: array, items: {type: array, items: {type: integer}}}
    UnderEditsRequest:
      type: object
      additionalProperties: false
      required: [position]
      properties:
        position: {type: integer}
        edits: {anyOf: [{$ref: '#/components/schemas/ModelEditsRequest'}, {type: 'null'}]}
        writes: {type: [boolean, 'null']}
    UnderEdits:
      type: object
      required: [model, token, text]
      properties:
        model: {$ref: '#/components/schemas/AnswerModel'}
        token: {$ref: '#/components/schemas/TokenBothWays'}
        text: {type: [string, 'null'], description: 'With `writes`, what the model writes from there at temperature 0.'}
    Vector:
      type: object
      required: [id, name, layers, falls_apart_at]
      properties:
        id: {type: string}
        name: {type: string}
        layers: {type: array, items: {type: integer}}
        falls_apart_at: {type: [number, 'null'], description: The lowest strength tried at which the text was unsound.}
    VectorList:
      type: object
      required: [vectors, ready_made]
      properties:
        vectors: {type: array, items: {$ref: '#/components/schemas/Vector'}}
        ready_made: {type: array, items: {$ref: '#/components/schemas/ReadyMade'}}
    ReadyMade:
      type: object
      required: [id, name, toward, away]
      properties:
        id: {type: string}
        name: {type: string}
        toward: {type: array, items: {type: string}}
        away: {type: array, items: {type: string}}
    VectorRequest:
      type: object
      additionalProperties: false
      properties:
        ready_made: {type: [string, 'null'], description: 'An id, in place of the other fields.'}
        name: {type: [string, 'null']}
        toward: {type: [string, 'null'], description: An example on each line.}
        away: {type: [string, 'null']}
    LessonList:
      type: object
      required: [lessons, problems, folder]
      properties:
        lessons: {type: array, items: {$ref: '#/components/schemas/Lesson'}}
        problems: {type: array, items: {type: string}}
        folder: {type: string}
    Lesson:
      type: object
      required: [name, title, about, needs_chat, asked_as, markdown, own, built_in, steps]
      properties:
        markdown: {type: boolean, description: Whether its words are Markdown. In version 1 they are plain text.}
        name: {type: string}
        title: {type: string}
        about: {type: string}
        needs_chat: {type: boolean}
        asked_as: {type: string, description: 'The words that find it, if it answers a question from the room.'}
        own: {type: boolean}
        built_in: {type: boolean}
        steps: {type: array, items: {$ref: '#/components/schemas/LessonStep'}}
    StepBasics:
      description: formats.md says what each field does.
      type: object
      required: [say]
      properties:
        say: {type: string}
        larger: {type: string}
        predict: {type: string}
        explain: {type: string}
        new: {type: boolean}
        dials: {$ref: '#/components/schemas/Dials'}
        system: {type: string}
        book: {$ref: '#/components/schemas/LessonBook'}
        again: {type: boolean}
        beside: {type: boolean}
        show: {enum: [guesses, funnel, inside, notes, book, why, explore, whole, sample, diff, attention, embeddings, weights]}
        notes: {type: string}
        model: {type: string}
        seed: {type: integer}
        raw: {type: boolean}
        open: {type: string}
        token: {type: integer}
        vote: {type: boolean}
        picture: {type: string}
        point: {type: string}
        silent: {type: boolean}
        thinking: {type: boolean}
        follows: {type: integer}
        branch:
          type: object
          required: [step, token, text]
          properties:
            step: {type: integer}
            token: {type: integer}
            text: {type: string}
            ends: {type: boolean}
            goes_on: {type: boolean}
        aside: {$ref: '#/components/schemas/Aside'}
        expect: {$ref: '#/components/schemas/Expectation'}
    LessonStep:
      type: object
      allOf: [{$ref: '#/components/schemas/StepBasics'}]
      properties:
        ask: {type: array, items: {type: string}}
        fallback: {$ref: '#/components/schemas/EndedAnswer'}
    LessonBook:
      type: object
      properties:
        context: {type: [integer, 'null']}
        answer_room: {type: [integer, 'null']}
        take_notes: {type: boolean}
        send_notes: {type: boolean}
        notes_budget: {type: integer}
    Expectation:
      type: object
      required: [that, then, else]
      properties:
        that: {enum: [same, different, loop, no_loop, says, lacks, surer, less_sure, quicker]}
        words: {type: array, items: {type: string}}
        then: {type: string}
        else: {type: string}
    LessonFile:
      type: object
      required: [format, version, title, steps]
      properties:
        format: {const: seeit-lesson}
        version: {type: integer}
        title: {type: string}
        about: {type: string}
        needs_chat: {type: boolean}
        asked_as: {type: string}
        steps: {type: array, items: {$ref: '#/components/schemas/LessonFileStep'}}
    LessonFileStep:
      type: object
      allOf: [{$ref: '#/components/schemas/StepBasics'}]
      properties:
        ask: {anyOf: [{type: string}, {type: array, items: {type: string}}]}
        fallback: {$ref: '#/components/schemas/ConversationFile'}
    LessonAdded:
      type: object
      required: [name]
      properties:
        name: {type: string}
    FallbackRequest:
      type: object
      additionalProperties: false
      required: [name, step, answer]
      properties:
        name: {type: string}
        step: {type: integer, description: From 0.}
        answer: {type: integer}
    LessonInPlay:
      type: object
      allOf: [{$ref: '#/components/schemas/LessonPlace'}]
      properties:
        report: {type: integer, description: The conversation that holds its findings.}
        back: {$ref: '#/components/schemas/LessonPlace'}
        back_to: {type: [integer, 'null'], description: The conversation of the lesson that it has interrupted.}
    LessonPlace:
      type: object
      required: [name, step, answers]
      properties:
        name: {type: string}
        step: {type: integer}
        answers: {type: array, items: {type: [integer, 'null']}, description: The answer that each step got.}
    LessonInPlayRequest:
      type: object
      additionalProperties: false
      required: [name, step]
      properties:
        name: {type: string}
        step: {type: integer}
        answers: {type: [array, 'null'], items: {type: [integer, 'null']}}
        detour:
          type: [boolean, 'null']
          description: When this lesson ends, the one that is in play now goes on, with its conversation.

    # Findings
    Exercise:
      type: object
      required: [step, predict, prediction, explain]
      properties:
        step: {type: integer, description: From 1.}
        predict: {type: string, description: The question before the result.}
        prediction: {type: string}
        explain: {type: string, description: The question after it.}
    Rerun:
      description: What it takes to get a finding's figures again.
      type: object
      required: [model, fingerprint, precision, link, ids, text, 'off', steer]
      properties:
        model: {type: string, description: Empty if the figures need none.}
        fingerprint: {type: string}
        precision: {type: string}
        link: {type: string, description: 'The address that shows it again, or nothing.'}
        ids: {type: array, items: {type: integer}, description: 'The book, and the answer up to the token in question.'}
        text: {type: string, description: The same as text.}
        'off': {type: array, items: {type: string}}
        steer:
          type: array
          items: {type: object, required: [vector, strength], properties: {vector: {type: string}, strength: {type: number}}}
    NewFinding:
      type: object
      required: [title]
      properties:
        title: {type: string}
        subject: {type: string}
        sentence: {type: string}
        caption: {type: string, description: 'The model, its precision, its edits and the seed.'}
        picture: {type: string, description: 'A PNG file in base64, or nothing.'}
        words: {type: string, description: The user's own.}
        figures: {type: array, items: {type: number}}
        exercise: {$ref: '#/components/schemas/Exercise'}
        rerun: {$ref: '#/components/schemas/Rerun'}
        without_book: {type: boolean, description: The report leaves `rerun` out.}
    SavedFinding:
      type: object
      allOf: [{$ref: '#/components/schemas/NewFinding'}]
      required: [id]
      properties:
        id: {type: integer}
    FindingRequest:
      type: object
      additionalProperties: false
      required: [finding]
      properties:
        finding: {$ref: '#/components/schemas/NewFinding'}
        title: {type: [string, 'null'], description: 'For the conversation, if the finding starts one.'}
    FindingAdded:
      type: object
      required: [conversation, id]
      properties:
        conversation: {type: integer}
        id: {type: integer}
    FindingChange:
      type: object
      additionalProperties: false
      properties:
        words: {type: [string, 'null']}
        without_book: {type: [boolean, 'null']}
        place: {type: [integer, 'null'], description: From 0.}
    Report:
      type: object
      required: [conversation, title, findings]
      properties:
        conversation: {type: [integer, 'null']}
        title: {type: string}
        findings: {type: array, items: {$ref: '#/components/schemas/SavedFinding'}}
    ReportRequest:
      description: The fields after `language` are the file's own few words, in that language.
      type: object
      additionalProperties: false
      properties:
        author: {type: [string, 'null']}
        title: {type: [string, 'null']}
        language: {type: [string, 'null']}
        prediction: {type: [string, 'null']}
        own_words: {type: [string, 'null']}
        rerun: {type: [string, 'null']}
        made_with: {type: [string, 'null']}

    # Roleplay
    ImportList:
      type: object
      required: [files, personas, problem]
      properties:
        files: {type: array, items: {$ref: '#/components/schemas/ImportedFile'}}
        personas: {type: object, additionalProperties: {type: string}, description: 'The text of each, by name.'}
        problem: {type: [string, 'null']}
    ImportedFile:
      anyOf:
      - {$ref: '#/components/schemas/CharacterFile'}
      - {$ref: '#/components/schemas/LoreFile'}
      - {$ref: '#/components/schemas/PresetFile'}
      - {$ref: '#/components/schemas/ChatFile'}
    ImportResult:
      anyOf:
      - {$ref: '#/components/schemas/CharacterFile'}
      - {$ref: '#/components/schemas/LoreFile'}
      - {$ref: '#/components/schemas/PresetFile'}
      - {$ref: '#/components/schemas/ChatFile'}
      - {$ref: '#/components/schemas/ImportedLesson'}
    FileHead:
      type: object
      required: [id, name, file_name, portrait, used, unused]
      properties:
        id: {type: string}
        name: {type: string}
        file_name: {type: string, description: Empty for one that comes with the program.}
        portrait: {type: boolean}
        conversation: {type: [integer, 'null'], description: The one that a chat became.}
        used: {type: array, items: {type: string}}
        unused: {type: array, items: {type: string}}
        earlier_versions:
          type: array
          items: {type: string}
          description: For a lorebook that was just imported, the ids of the others of its name.
        problem: {type: string, description: Why it can no longer be read. It then has none of the fields of its kind.}
    CharacterFile:
      type: object
      allOf: [{$ref: '#/components/schemas/FileHead'}]
      required: [kind, called, about, creator, tags, greetings, entries]
      properties:
        kind: {const: character}
        called: {type: string}
        about: {type: string}
        creator: {type: string}
        tags: {type: array, items: {type: string}}
        greetings: {type: integer}
        entries: {type: integer}
        cost: {$ref: '#/components/schemas/CardCost', description: Only in the list.}
    CardCost:
      description: In tokens.
      type: object
      required: [permanent, temporary]
      properties:
        permanent: {type: integer}
        temporary: {type: integer}
    LoreFile:
      type: object
      allOf: [{$ref: '#/components/schemas/FileHead'}]
      required: [kind, entries]
      properties:
        kind: {const: lorebook}
        entries: {type: integer}
    PresetFile:
      type: object
      allOf: [{$ref: '#/components/schemas/FileHead'}]
      required: [kind, dials, context, has_prompts]
      properties:
        kind: {const: preset}
        dials: {$ref: '#/components/schemas/Dials'}
        context: {type: [integer, 'null']}
        has_prompts: {type: boolean}
    ChatFile:
      description: A SillyTavern chat, or a conversation that was exported from here.
      type: object
      allOf: [{$ref: '#/components/schemas/FileHead'}]
      required: [kind, conversation]
      properties:
        kind: {const: chat}
        conversation: {type: integer}
    ImportedLesson:
      type: object
      required: [kind, name]
      properties:
        kind: {const: lesson}
        name: {type: string}
    FileRequest:
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: {type: string}
    PersonaRequest:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}
        text: {type: [string, 'null']}
    DiagnoseRequest:
      type: object
      additionalProperties: false
      properties:
        settings:
          type: [array, 'null']
          items: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
          description: Up to three sets of dials. A null one stands for the dials as written.
        tokens: {type: [integer, 'null'], default: 600}
        system:
          type: [string, 'null']
          description: With `thinking` and `book`, it gives the names, and the book of an imported answer.
        thinking: {type: [boolean, 'null']}
        book: {anyOf: [{$ref: '#/components/schemas/BookRequest'}, {type: 'null'}]}
        use_setup: {type: [boolean, 'null'], description: 'Takes those three from the set-up, where they are left out.'}
    Diagnosis:
      type: object
      required: [answers, tokens, scored_by, other_writers, skipped_cfg, phrases, settings]
      properties:
        answers: {type: integer}
        tokens: {type: integer}
        scored_by: {type: string}
        other_writers: {type: array, items: {type: string}}
        skipped_cfg: {type: boolean}
        phrases: {type: array, items: {$ref: '#/components/schemas/RepeatedPhrase'}}
        settings: {type: array, items: {$ref: '#/components/schemas/Findings'}}
    RepeatedPhrase:
      type: object
      required: [text, count, answers]
      properties:
        text: {type: string}
        count: {type: integer}
        answers: {type: array, items: {type: integer}}
    Findings:
      type: object
      required: [tokens, median_survivors, dials, findings]
      properties:
        tokens: {type: integer}
        median_survivors: {type: [number, 'null']}
        dials: {type: array, items: {$ref: '#/components/schemas/DialEffect'}}
        findings: {type: array, items: {$ref: '#/components/schemas/Finding'}}
    DialEffect:
      description: At how many `tokens` a dial was on, and `moved` the odds.
      type: object
      required: [name, tokens, moved]
      properties:
        name: {type: string}
        tokens: {type: integer}
        moved: {type: integer}
    Finding:
      type: object
      required: [kind, stage, count, says, examples]
      properties:
        kind: {enum: [cut, taxed_name, taxed_small_word, far_tail, impossible]}
        stage: {type: [string, 'null']}
        count: {type: integer}
        says: {type: string}
        examples: {type: array, items: {$ref: '#/components/schemas/Evidence'}}
    Evidence:
      type: object
      required: [answer, position, lead_in, written, text, p, p_after]
      properties:
        answer: {type: integer}
        position: {type: [integer, 'null']}
        lead_in: {type: string}
        written: {type: string}
        text: {type: string}
        p: {$ref: '#/components/schemas/Odds'}
        p_after: {$ref: '#/components/schemas/Odds'}
    ClientAccess:
      type: object
      required: [url, key]
      properties:
        url: {type: string, description: The base URL of /v1/.}
        key: {type: string}

    # Storage
    Conversation:
      type: object
      required: [id, title, changed_ms, answers, findings, match]
      properties:
        findings: {type: integer}
        id: {type: integer}
        title: {type: string}
        changed_ms: {type: integer, description: Since 1970.}
        answers: {type: integer}
        match:
          anyOf: [{$ref: '#/components/schemas/SearchMatch'}, {type: 'null'}]
          description: In a search, its first match.
    SearchMatch:
      type: object
      required: [answer, text]
      properties:
        answer: {type: integer}
        text: {type: string}
    ConversationList:
      type: object
      required: [conversations]
      properties:
        conversations: {type: array, items: {$ref: '#/components/schemas/Conversation'}}
    SearchRequest:
      type: object
      additionalProperties: false
      properties:
        search: {type: [string, 'null']}
    ConversationOutline:
      type: object
      allOf: [{$ref: '#/components/schemas/Shown'}]
      required: [id, title, notes, answers]
      properties:
        id: {type: integer}
        title: {type: string}
        notes: {type: array, items: {$ref: '#/components/schemas/Note'}}
        answers: {type: array, items: {$ref: '#/components/schemas/AnswerOutline'}}
    OpenRequest:
      type: object
      additionalProperties: false
      properties:
        answer:
          type: [integer, 'null']
          description: Shows the chat that runs through this answer, such as a search's match.
    Opened:
      type: object
      allOf: [{$ref: '#/components/schemas/Shown'}]
      required: [newest]
      properties:
        newest: {type: [integer, 'null'], description: Its last answer.}
    RenameRequest:
      type: object
      additionalProperties: false
      required: [title]
      properties:
        title: {type: string}
    HandoutRequest:
      type: object
      additionalProperties: false
      properties:
        answer:
          type: [integer, 'null']
          description: The page holds the chat down to this answer. If it is left out, the shown path.
        alone: {type: [boolean, 'null'], description: Only that answer.}
        also: {type: [array, 'null'], items: {type: integer}, description: 'Answers to add that are off that chat, with their questions.'}
    ChatExportRequest:
      type: object
      additionalProperties: false
      properties:
        answer:
          type: [integer, 'null']
          description: The file holds the chat down to this answer. If it is left out, the shown path.
    Storage:
      type: object
      required: [conversation, title, problem]
      properties:
        conversation: {type: [integer, 'null'], description: 'Its id, once it is stored.'}
        title: {type: string}
        problem: {type: [string, 'null'], description: Why saving fails.}
    ConversationFile:
      description: formats.md describes it.
      type: object
      required: [format, version, title, notes, answers]
      properties:
        format: {const: seeit-conversation}
        version: {type: integer}
        title: {type: string}
        notes: {type: array, items: {$ref: '#/components/schemas/Note'}}
        answers:
          type: array
          items: {anyOf: [{$ref: '#/components/schemas/AnswerRecord'}, {type: string}]}
          description: In version 2, each is packed into a string.
        shown: {type: [integer, 'null']}
        setup: {anyOf: [{$ref: '#/components/schemas/SetupRecord'}, {type: 'null'}]}
        files: {type: array, items: {$ref: '#/components/schemas/CarriedFile'}}
        findings: {type: array, items: {$ref: '#/components/schemas/SavedFinding'}}
    SetupRecord:
      type: object
      required: [dials, words, seed, system, thinking, reading, book, file_names]
      properties:
        dials: {$ref: '#/components/schemas/Dials'}
        words:
          description: The text of each banned or biased token, by which another model finds it.
          type: array
          items: {type: object, required: [id, text], properties: {id: {type: integer}, text: {type: string}}}
        seed: {type: [integer, 'null']}
        system: {type: [string, 'null'], description: Null stands for the usual one.}
        thinking: {type: boolean}
        raw: {type: boolean}
        reading: {type: boolean}
        book: {$ref: '#/components/schemas/Book'}
        preset: {type: string, description: The imported file that the dials began from.}
        file_names: {type: object, additionalProperties: {type: string}, description: 'By id, the files that it uses.'}
        edits: {$ref: '#/components/schemas/ModelEdits'}
        vectors: {$ref: '#/components/schemas/VectorRecords'}
        edited_model: {type: string, description: The weights that the edits are for.}
    CarriedFile:
      type: object
      required: [name, file_name, source, portrait]
      properties:
        name: {type: string}
        file_name: {type: string}
        source: {type: string, description: 'The JSON of a card, a lorebook or a preset, as text.'}
        portrait: {type: string, description: 'In base64, or empty.'}
    AnswerRecord:
      type: object
      allOf: [{$ref: '#/components/schemas/AnswerBasics'}]
      required: [model, raw, system, leash, whiteboard, history_bytes, prompt_shared, prompt_ids, negative_prompt_ids,
        ending, tokens]
      properties:
        model: {$ref: '#/components/schemas/ModelRecord'}
        raw: {type: boolean}
        system: {type: [string, 'null']}
        leash: {$ref: '#/components/schemas/Leash'}
        book:
          $ref: '#/components/schemas/Book'
          description: Left out where it is the same as that of the answer before.
        whiteboard: {type: string}
        history_bytes: {type: array, items: {type: integer}}
        prompt_shared:
          type: integer
          description: The prompt is this many ids of the answer before, and then `prompt_ids`.
        prompt_ids: {type: array, items: {type: integer}}
        negative_prompt_ids: {type: array, items: {type: integer}}
        ending: {$ref: '#/components/schemas/EndingRecord'}
        tokens: {type: array, items: {$ref: '#/components/schemas/TokenRecord'}}
        vectors: {$ref: '#/components/schemas/VectorRecords'}
    EndingRecord:
      type: object
      required: [stop, detail, text, reasoning, loop, first_token_ms, total_ms, decode_ms, decoded, cached_tokens,
        counted_tokens]
      properties:
        stop: {$ref: '#/components/schemas/Stop'}
        detail: {type: string}
        by_hand: {type: boolean}
        text: {type: string}
        reasoning: {type: string}
        loop: {anyOf: [{$ref: '#/components/schemas/Loop'}, {type: 'null'}]}
        first_token_ms: {type: [number, 'null']}
        total_ms: {type: number}
        decode_ms: {type: number}
        decoded: {type: integer}
        cached_tokens: {type: [integer, 'null']}
        counted_tokens: {type: [integer, 'null']}
    TokenRecord:
      type: object
      allOf: [{$ref: '#/components/schemas/TokenBasics'}]
      required: [stages]
      properties:
        more:
          type: array
          items: {$ref: '#/components/schemas/Guess'}
          description: The guesses after `top` that a client asked for.
        stages: {type: array, items: {$ref: '#/components/schemas/StageReport'}}
        mu_before: {type: number, description: Mirostat's state.}
        mu_after: {type: number}

    # The room
    Room:
      type: object
      required: [link, viewers, questions, vote]
      properties:
        link: {type: [string, 'null'], description: Null unless the wall is shared.}
        viewers: {type: integer}
        questions: {type: array, items: {$ref: '#/components/schemas/RoomQuestion'}}
        vote: {anyOf: [{$ref: '#/components/schemas/Vote'}, {type: 'null'}]}
        classroom: {$ref: '#/components/schemas/Classroom'}
    Classroom:
      description: Only a shared wall has it.
      type: object
      required: [has_site, offer]
      properties:
        has_site: {type: boolean, description: Whether this copy of the program has the site to offer.}
        offer:
          type: [object, 'null']
          required: [model, bytes, waiting, finished]
          properties:
            model: {type: string}
            bytes: {type: integer}
            waiting: {type: integer, description: Viewers who are downloading or in the queue.}
            finished: {type: integer}
    OfferRequest:
      type: object
      additionalProperties: false
      required: [offered]
      properties:
        offered: {type: boolean}
    RoomQuestion:
      type: object
      required: [id, text]
      properties:
        id: {type: integer}
        text: {type: string}
    Vote:
      description: It closes by itself when its answer moves on, or when another is asked or shown.
      type: object
      required: [number, answer, position, voters, revealed, options]
      properties:
        number: {type: integer}
        answer: {type: integer}
        position: {type: integer}
        voters: {type: integer}
        revealed: {type: boolean}
        options: {type: array, items: {$ref: '#/components/schemas/VoteOption'}}
    VoteOption:
      description: It has only its `text` until the vote is revealed.
      type: object
      required: [text]
      properties:
        text: {type: string}
        id: {type: integer}
        p: {type: number}
        votes: {type: integer}
    BlankRequest:
      type: object
      additionalProperties: false
      required: [blank]
      properties:
        blank: {type: boolean}
    AnswerRequest:
      type: object
      additionalProperties: false
      required: [answer]
      properties:
        answer: {type: integer}
    DismissRequest:
      type: object
      additionalProperties: false
      properties:
        id: {type: [integer, 'null'], description: 'If it is left out, all of them.'}
    BallotRequest:
      type: object
      additionalProperties: false
      required: [number, option]
      properties:
        number: {type: integer}
        option: {type: integer}
    Ballot:
      description: How this phone voted.
      type: object
      required: [number, option]
      properties:
        number: {type: [integer, 'null']}
        option: {type: [integer, 'null']}

    # The wall's events
    WallEvent:
      description: Ignore types that you do not know.
      anyOf:
      - {$ref: '#/components/schemas/ModelEvent'}
      - {$ref: '#/components/schemas/ClearedEvent'}
      - {$ref: '#/components/schemas/BlankEvent'}
      - {$ref: '#/components/schemas/ConversationEvent'}
      - {$ref: '#/components/schemas/StorageEvent'}
      - {$ref: '#/components/schemas/SetupEvent'}
      - {$ref: '#/components/schemas/ShownEvent'}
      - {$ref: '#/components/schemas/KeptEvent'}
      - {$ref: '#/components/schemas/LessonEvent'}
      - {$ref: '#/components/schemas/VoteEvent'}
      - {$ref: '#/components/schemas/AnswerEvent'}
      - {$ref: '#/components/schemas/PrefillEvent'}
      - {$ref: '#/components/schemas/TokenEvent'}
      - {$ref: '#/components/schemas/PaceEvent'}
      - {$ref: '#/components/schemas/EndEvent'}
      - {$ref: '#/components/schemas/NotingEvent'}
      - {$ref: '#/components/schemas/NotedEvent'}
      - {$ref: '#/components/schemas/NoteEvent'}
      - {$ref: '#/components/schemas/NoteDeletedEvent'}
      - {$ref: '#/components/schemas/ProbeEvent'}
      - {$ref: '#/components/schemas/TallyEvent'}
      - {$ref: '#/components/schemas/CompareEvent'}
      - {$ref: '#/components/schemas/CasesEvent'}
      - {$ref: '#/components/schemas/WhyEvent'}
      - {$ref: '#/components/schemas/StudyEvent'}
    Numbered:
      type: object
      required: [number]
      properties:
        number: {type: integer, description: 'It rises, and is also the event''s SSE id.'}
    ModelEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, status]
      properties:
        type: {const: model}
        status: {$ref: '#/components/schemas/Status'}
    ClearedEvent:
      description: Forget every answer. The set-up, the shown answer and the lesson are said again after it.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type]
      properties:
        type: {const: cleared}
    BlankEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, blank]
      properties:
        type: {const: blank}
        blank: {type: boolean}
    ConversationEvent:
      description: A stored conversation is on the wall. It follows `cleared`.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/ConversationOutline'}]
      required: [type]
      properties:
        type: {const: conversation}
    StorageEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/Storage'}]
      required: [type]
      properties:
        type: {const: storage}
    SetupEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, setup]
      properties:
        type: {const: setup}
        setup: {$ref: '#/components/schemas/SetupState'}
    ShownEvent:
      description: Every new answer that is not `aside` becomes the shown one.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/Shown'}]
      required: [type]
      properties:
        type: {const: shown}
    KeptEvent:
      description: This answer was shown, and so is no longer `aside`.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer]
      properties:
        type: {const: kept}
        answer: {type: integer}
    LessonEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, lesson]
      properties:
        type: {const: lesson}
        lesson: {anyOf: [{$ref: '#/components/schemas/LessonInPlay'}, {type: 'null'}]}
    VoteEvent:
      description: A vote was opened, revealed or closed. GET /api/room has the latest count of voters.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, vote]
      properties:
        type: {const: vote}
        vote: {anyOf: [{$ref: '#/components/schemas/Vote'}, {type: 'null'}]}
    AnswerEvent:
      description: A branch starts with the tokens that `head.fork` names. They are not sent again.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer, head, pace]
      properties:
        type: {const: answer}
        answer: {type: integer}
        head: {$ref: '#/components/schemas/AnswerHead'}
        pace: {$ref: '#/components/schemas/Pace'}
    Prefill:
      type: object
      required: [done, total, ms_left]
      properties:
        done: {type: integer}
        total: {type: integer}
        ms_left: {type: number, description: An estimate.}
    PrefillEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/Prefill'}]
      required: [type, answer]
      properties:
        type: {const: prefill}
        answer: {type: integer}
    TokenEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer, position, token, timing]
      properties:
        type: {const: token}
        answer: {type: integer}
        position: {type: integer}
        token: {$ref: '#/components/schemas/Token'}
        timing: {$ref: '#/components/schemas/Timing'}
    PaceEvent:
      description: '`resume` says that an ended answer is being continued.'
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer, pace]
      properties:
        type: {enum: [pace, resume]}
        answer: {type: integer}
        pace: {$ref: '#/components/schemas/Pace'}
    EndEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer, ending, summary]
      properties:
        type: {const: end}
        answer: {type: integer}
        ending: {$ref: '#/components/schemas/Ending'}
        summary: {$ref: '#/components/schemas/Summary'}
    NotingEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, source]
      properties:
        type: {const: noting}
        source: {type: integer, description: The answer that notes are being taken on.}
    NotedEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, source, trip]
      properties:
        type: {const: noted}
        source: {type: integer}
        trip: {$ref: '#/components/schemas/NoteTrip'}
    NoteEvent:
      description: A note is new or has changed.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, note]
      properties:
        type: {const: note}
        note: {$ref: '#/components/schemas/Note'}
    NoteDeletedEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, note]
      properties:
        type: {const: note_deleted}
        note: {type: integer}
    ProbeEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/Probe'}]
      required: [type, identity]
      properties:
        type: {const: probe}
        identity: {type: string, description: That of the model which gave these figures.}
    CompareEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/ComparisonStarted'}]
      required: [type, running, stopped, turns]
      properties:
        type: {const: compare}
        running: {type: boolean, description: False once the first model is in use again.}
        stopped: {type: boolean}
        turns:
          description: In the order in which the models are asked.
          type: array
          items:
            type: object
            required: [model, aside, answer, error]
            properties:
              model: {type: string}
              aside: {$ref: '#/components/schemas/Aside'}
              answer: {type: [integer, 'null']}
              error: {type: [string, 'null'], description: Why the model gave no answer.}
    WhyEvent:
      description: A stream holds only the latest one.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, selected, book]
      properties:
        type: {const: why}
        selected:
          type: object
          required: [answer, position, tokens]
          properties:
            answer: {type: integer}
            position: {type: integer}
            tokens: {type: integer}
            rather_than: {type: [string, 'null']}
            rather_than_id: {type: [integer, 'null']}
        book: {$ref: '#/components/schemas/PaintedBook'}
    StudyEvent:
      description: A stream holds only the latest one of each type.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, tag, study]
      properties:
        type: {enum: [where, patch]}
        tag: {type: string}
        study: {anyOf: [{$ref: '#/components/schemas/Where'}, {$ref: '#/components/schemas/Patching'}]}
    TallyEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}, {$ref: '#/components/schemas/Tally'}]
      required: [type, identity]
      properties:
        type: {const: tally}
        identity: {type: string, description: That of the model which gave these figures.}

    # The phones' events
    AudienceEvent:
      description: Phones get the last 50 answers of the shown path, and only the fields that are listed here.
      anyOf:
      - {$ref: '#/components/schemas/ClearedEvent'}
      - {$ref: '#/components/schemas/RevokedEvent'}
      - {$ref: '#/components/schemas/BlankEvent'}
      - {$ref: '#/components/schemas/VoteEvent'}
      - {$ref: '#/components/schemas/AudienceAnswerEvent'}
      - {$ref: '#/components/schemas/AudienceTokenEvent'}
      - {$ref: '#/components/schemas/AudienceMarkEvent'}
      - {$ref: '#/components/schemas/WordsEvent'}
      - {$ref: '#/components/schemas/OfferEvent'}
    OfferEvent:
      description: While there is an offer, /site/try leads to the viewer's own wall, with the question on show.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, offer]
      properties:
        type: {const: offer}
        offer:
          type: [object, 'null']
          required: [model, bytes]
          properties:
            model: {type: string}
            bytes: {type: integer}
    WordsEvent:
      description: What a lesson's step says.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, text, markdown, compared]
      properties:
        compared: {type: array, items: {type: integer}}
        type: {const: words}
        text: {type: string}
        markdown: {type: boolean}
    RevokedEvent:
      description: The room's link has been replaced.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type]
      properties:
        type: {const: revoked}
    AudienceAnswerEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer, parent, question, prefill, aside, edits]
      properties:
        type: {const: answer}
        answer: {type: integer}
        parent: {type: [integer, 'null']}
        question:
          type: string
          description: Of a client's request, only text in the user's role. Empty for its raw prompt.
        prefill: {type: string}
        aside: {anyOf: [{$ref: '#/components/schemas/AudienceAside'}, {type: 'null'}]}
        edits: {type: string, description: Their summary. Empty for the plain model.}
    AudienceAside:
      type: object
      required: [group, column, label]
      properties:
        group: {type: integer}
        column: {type: integer}
        label: {type: string}
    AudienceTokenEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer, token]
      properties:
        type: {const: token}
        answer: {type: integer}
        token: {$ref: '#/components/schemas/PackedToken'}
    AudienceMarkEvent:
      description: >-
        `show` names the answer to look at. If it has `aside`, show the newest answer of each column of its group.
      type: object
      allOf: [{$ref: '#/components/schemas/Numbered'}]
      required: [type, answer]
      properties:
        type: {enum: [end, resume, show]}
        answer: {type: integer}
    PackedGuess:
      description: A guess's `id`, `text`, `p` and `p_after`. Odds are rounded to a tenth of a percent.
      type: array
      prefixItems:
      - {type: integer}
      - {type: string}
      - {$ref: '#/components/schemas/Odds'}
      - {$ref: '#/components/schemas/Odds'}
      minItems: 4
      maxItems: 4
    PackedToken:
      description: >-
        A token's `id`, `text`, `p`, `p_after`, `adds`, `unfinished`, `part`, `picked_by`, `rank` (0 if unknown),
        `rest`, `rest_after`, `rest_count` and `top`. It is a list because every phone gets every byte.
      type: array
      prefixItems:
      - {type: integer}
      - {type: string}
      - {$ref: '#/components/schemas/Odds'}
      - {$ref: '#/components/schemas/Odds'}
      - {type: string}
      - {type: boolean}
      - {$ref: '#/components/schemas/TokenPart'}
      - {$ref: '#/components/schemas/Picker'}
      - {type: integer}
      - {$ref: '#/components/schemas/Odds'}
      - {$ref: '#/components/schemas/Odds'}
      - {type: integer}
      - {type: array, items: {$ref: '#/components/schemas/PackedGuess'}}
      minItems: 13
      maxItems: 13

    # OpenAI's API
    ClientError:
      type: object
      required: [error]
      properties:
        error: {$ref: '#/components/schemas/ClientErrorDetail'}
    ClientErrorDetail:
      type: object
      required: [message, type, param, code]
      properties:
        message: {type: string}
        type: {type: string}
        param: {type: [string, 'null'], description: The field that cannot be used.}
        code: {type: [string, 'null']}
    ClientModel:
      type: object
      required: [id, object, created, owned_by, max_model_len]
      properties:
        id: {type: string}
        object: {const: model}
        created: {type: integer}
        owned_by: {type: string}
        max_model_len: {type: integer}
    ClientModelList:
      type: object
      required: [object, data]
      properties:
        object: {const: list}
        data: {type: array, items: {$ref: '#/components/schemas/ClientModel'}}
    ChatCompletionRequest:
      description: api.md lists the other fields. One that is not known is taken, and shown as having had no effect.
      type: object
      required: [messages]
      properties:
        messages: {type: array, items: {$ref: '#/components/schemas/ChatMessage'}}
        stream: {type: [boolean, 'null']}
    ChatMessage:
      type: object
      required: [role]
      properties:
        role: {type: string}
        name: {type: [string, 'null']}
        content:
          anyOf: [{type: string}, {type: array, items: {$ref: '#/components/schemas/ContentPart'}}, {type: 'null'}]
    ContentPart:
      type: object
      required: [type]
      properties:
        type: {type: string}
        text: {type: string}
    CompletionRequest:
      description: api.md lists the other fields. One that is not known is taken, and shown as having had no effect.
      type: object
      properties:
        prompt:
          anyOf:
            - {type: [string, 'null']}
            - {type: array, items: {anyOf: [{type: [string, integer]}, {type: array, items: {type: integer}}]}}
        stream: {type: [boolean, 'null']}
    Completion:
      description: As OpenAI specifies it. A stream sends one for each piece of news, and then `[DONE]`.
      type: object
      required: [id, object, created, model, choices]
      properties:
        id: {type: string}
        object: {enum: [text_completion, chat.completion, chat.completion.chunk]}
        system_fingerprint: {type: string, description: The model's `identity`.}
        created: {type: integer}
        model: {type: string}
        choices: {type: array, items: {$ref: '#/components/schemas/Choice'}}
        usage:
          anyOf: [{$ref: '#/components/schemas/Usage'}, {type: 'null'}]
          description: In a stream, only with `stream_options.include_usage`.
        edits: {type: string, description: 'The summary of `client_edits`, if there are any.'}
    CompletionEvent: {anyOf: [{$ref: '#/components/schemas/Completion'}, {$ref: '#/components/schemas/ClientError'}]}
    LlamaReply:
      description: It is a list where `n` is above 1.
      anyOf:
        - $ref: '#/components/schemas/LlamaChoice'
        - {type: array, items: {$ref: '#/components/schemas/LlamaChoice'}}
    LlamaEvent: {anyOf: [{$ref: '#/components/schemas/LlamaChoice'}, {$ref: '#/components/schemas/ClientError'}]}
    LlamaChoice:
      type: object
      required: [index, content, stop]
      properties:
        index: {type: integer}
        content: {type: string}
        stop: {type: boolean}
        stop_type: {enum: [eos, word, limit]}
        stopping_word: {type: string}
        tokens_predicted: {type: integer}
        completion_probabilities: {type: array, items: {$ref: '#/components/schemas/WrittenLogprob'}}
        edits: {type: string, description: 'The summary of `client_edits`, if there are any.'}
    LlamaText:
      type: object
      additionalProperties: true
      properties:
        content: {type: string}
    LlamaTokens:
      type: object
      required: [tokens]
      properties:
        tokens: {type: array, items: {type: integer}}
    LlamaProps:
      type: object
      required: [default_generation_settings, chat_template]
      properties:
        default_generation_settings: {type: object, required: [n_ctx], properties: {n_ctx: {type: integer}}}
        chat_template: {type: string, description: 'It is empty, so choose the template in the client.'}
    Choice:
      type: object
      required: [index, finish_reason, logprobs]
      properties:
        index: {type: integer}
        finish_reason: {type: [string, 'null']}
        logprobs:
          anyOf:
          - {$ref: '#/components/schemas/ChatLogprobs'}
          - {$ref: '#/components/schemas/TextLogprobs'}
          - {type: 'null'}
        text: {type: string}
        message: {$ref: '#/components/schemas/ChoiceMessage'}
        delta: {$ref: '#/components/schemas/ChoiceMessage'}
    ChoiceMessage:
      type: object
      properties:
        role: {const: assistant}
        content: {type: [string, 'null']}
        tool_calls: {type: array, items: {$ref: '#/components/schemas/ClientToolCall'}}
        reasoning_content: {type: string}
        refusal: {type: 'null'}
    ClientToolCall:
      type: object
      required: [id, type, function]
      properties:
        index: {type: integer}
        id: {type: string}
        type: {const: function}
        function:
          type: object
          required: [name, arguments]
          properties:
            name: {type: string}
            arguments: {type: string}
    ChatLogprobs:
      type: object
      required: [content, refusal]
      properties:
        content: {type: array, items: {$ref: '#/components/schemas/WrittenLogprob'}}
        refusal: {type: 'null'}
    Logprob:
      type: object
      required: [token, logprob, bytes]
      properties:
        token: {type: string}
        logprob: {type: number}
        bytes: {type: array, items: {type: integer}}
    WrittenLogprob:
      type: object
      allOf: [{$ref: '#/components/schemas/Logprob'}]
      required: [top_logprobs]
      properties:
        top_logprobs: {type: array, items: {$ref: '#/components/schemas/Logprob'}}
    TextLogprobs:
      type: object
      required: [tokens, token_logprobs, top_logprobs, text_offset]
      properties:
        tokens: {type: array, items: {type: string}}
        token_logprobs: {type: array, items: {type: [number, 'null']}, description: An echoed first token has none.}
        top_logprobs: {type: array, items: {type: [object, 'null'], additionalProperties: {type: number}}}
        text_offset: {type: array, items: {type: integer}}
    Usage:
      type: object
      required: [prompt_tokens, completion_tokens, total_tokens]
      properties:
        prompt_tokens: {type: integer}
        completion_tokens: {type: integer}
        total_tokens: {type: integer}
