openapi: 3.1.0
info:
  title: See It Think
  version: 1.0.0
  description: api.md says what each field means. Replies may gain fields.
  license: {name: MIT, identifier: MIT}
servers:
- {url: 'http://127.0.0.1:7337'}
security:
- {secret: []}
paths:
  /api/model:
    get:
      operationId: getModel
      summary: The state of the model
      tags: [Model]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [state]
                properties:
                  state: {type: string}
                  model: {type: object}
                  notices: {type: array, items: {type: string}}
                  error: {type: string}
                  switching: {type: [object, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postModel
      summary: Switch models
      tags: [Model]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: [string, 'null']}
                url: {type: [string, 'null']}
                api_key: {type: [string, 'null']}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/model/retry:
    post:
      operationId: postModelRetry
      summary: Load again after a failure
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
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [models, problem]
                properties:
                  models: {type: array, items: {type: object}}
                  problem: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
  /api/models/describe:
    post:
      operationId: postModelsDescribe
      summary: What a model needs, before it loads
      tags: [Model]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [weights, vocabulary, context, memory, problem]
                properties:
                  weights: {type: [integer, 'null']}
                  vocabulary: {type: [integer, 'null']}
                  context: {type: [integer, 'null']}
                  memory: {type: [integer, 'null']}
                  problem: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
  /api/monitor:
    get:
      operationId: getMonitor
      summary: Readings of the machine and the engine
      tags: [Model]
      parameters:
      - {name: after, in: query, schema: {type: number}}
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [now_ms, host, engine, machine, served, activity]
                properties:
                  now_ms: {type: number}
                  host: {type: string}
                  engine: {type: [object, 'null']}
                  machine: {type: array, items: {type: object}}
                  served: {type: array, items: {type: object}}
                  activity: {type: array, items: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/tokens:
    post:
      operationId: postTokens
      summary: Look tokens up by text or id
      tags: [Model]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                search: {type: [string, 'null']}
                ids: {type: [array, 'null'], items: {type: integer}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties: {tokens: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/dials:
    get:
      operationId: getDials
      summary: The table of dials
      tags: [Dials]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [dials, defaults, stages, orders]
                properties:
                  dials: {type: array, items: {type: object}}
                  defaults: {$ref: '#/components/schemas/Dials'}
                  stages: {type: array, items: {type: object}}
                  orders: {type: array, items: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/presets:
    get:
      operationId: getPresets
      summary: The presets
      tags: [Dials]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [presets]
                properties:
                  presets: {type: array, items: {type: object}}
                  problem: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postPresets
      summary: Save a preset
      tags: [Dials]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/presets/delete:
    post:
      operationId: postPresetsDelete
      summary: Delete a preset
      tags: [Dials]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/leash:
    get:
      operationId: getLeash
      summary: This model's leash
      tags: [Dials]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [leash, usual, problem]
                properties:
                  leash: {$ref: '#/components/schemas/Leash'}
                  usual: {$ref: '#/components/schemas/Leash'}
                  problem: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postLeash
      summary: Save this model's leash
      tags: [Dials]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                loop_repeats: {type: [integer, 'null']}
                reasoning_tokens: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/events:
    get:
      operationId: getEvents
      summary: Every event
      tags: [Answers]
      parameters:
      - {name: after, in: query, schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Events'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/clear:
    post:
      operationId: postClear
      summary: Empty the wall
      tags: [Answers]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers:
    post:
      operationId: postAnswers
      summary: Ask
      tags: [Answers]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [question]
              properties:
                question: {type: string}
                text: {type: [string, 'null']}
                parent: {type: [integer, 'null']}
                system: {type: [string, 'null']}
                thinking: {type: [boolean, 'null']}
                raw: {type: [boolean, 'null']}
                book: {anyOf: [{$ref: '#/components/schemas/Book'}, {type: 'null'}]}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                seed: {type: [integer, 'null']}
                leash: {anyOf: [{$ref: '#/components/schemas/Leash'}, {type: 'null'}]}
                paused: {type: [boolean, 'null']}
                delay_ms: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '201':
          description: Made
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}:
    get:
      operationId: getAnswersAnswer
      summary: The answer so far
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/events:
    get:
      operationId: getAnswersAnswerEvents
      summary: One answer's events, to its end
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      - {name: after, in: query, schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Events'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/stop:
    post:
      operationId: postAnswersAnswerStop
      summary: Stop
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/pace:
    post:
      operationId: postAnswersAnswerPace
      summary: Pause, or slow down
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {paused: {type: [boolean, 'null']}, delay_ms: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/step:
    post:
      operationId: postAnswersAnswerStep
      summary: Pause, and write one token
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/continue:
    post:
      operationId: postAnswersAnswerContinue
      summary: Write more
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {paused: {type: [boolean, 'null']}, delay_ms: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/repeat:
    post:
      operationId: postAnswersAnswerRepeat
      summary: Write it again with the same seed
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {paused: {type: [boolean, 'null']}, delay_ms: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '201':
          description: Made
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/branch:
    post:
      operationId: postAnswersAnswerBranch
      summary: Take another road
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties:
                position: {type: integer}
                tokens: {type: [array, 'null'], items: {type: integer}}
                text: {type: [string, 'null']}
                ends: {type: [boolean, 'null']}
                goes_on: {type: [boolean, 'null']}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                seed: {type: [integer, 'null']}
                leash: {anyOf: [{$ref: '#/components/schemas/Leash'}, {type: 'null'}]}
                paused: {type: [boolean, 'null']}
                delay_ms: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '201':
          description: Made
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/inspect:
    post:
      operationId: postAnswersAnswerInspect
      summary: A token's funnel
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties:
                position: {type: integer}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                search: {type: [string, 'null']}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Funnel'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/explore:
    post:
      operationId: postAnswersAnswerExplore
      summary: The likeliest paths from a token
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties: {position: {type: integer}, rounds: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [nodes]
                properties: {nodes: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/tally:
    post:
      operationId: postAnswersAnswerTally
      summary: Sample many times
      tags: [Answers]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties:
                position: {type: integer}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                samples: {type: [integer, 'null']}
                tokens: {type: [integer, 'null']}
                seed: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '201':
          description: Made
          content:
            application/json:
              schema:
                type: object
                required: [tally, seed]
                properties: {tally: {type: integer}, seed: {type: integer}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/tally/stop:
    post:
      operationId: postTallyStop
      summary: Stop sampling
      tags: [Answers]
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/book:
    get:
      operationId: getBook
      summary: The kinds of part, and the defaults
      tags: [Book]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [parts, defaults, play, context]
                properties:
                  parts: {type: array, items: {type: object}}
                  defaults: {$ref: '#/components/schemas/Book'}
                  play: {$ref: '#/components/schemas/Play'}
                  context: {type: object}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postBook
      summary: Count what asking would send
      tags: [Book]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                question: {type: [string, 'null']}
                parent: {type: [integer, 'null']}
                system: {type: [string, 'null']}
                thinking: {type: [boolean, 'null']}
                raw: {type: [boolean, 'null']}
                book: {anyOf: [{$ref: '#/components/schemas/Book'}, {type: 'null'}]}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                with_dropped: {type: [boolean, 'null']}
                with_tokens: {type: [boolean, 'null']}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/book:
    post:
      operationId: postAnswersAnswerBook
      summary: Count what an answer was sent
      tags: [Book]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {with_tokens: {type: [boolean, 'null']}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/notes:
    post:
      operationId: postAnswersAnswerNotes
      summary: Take notes on an exchange
      tags: [Book]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/notes:
    post:
      operationId: postNotes
      summary: Write a note
      tags: [Book]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties: {text: {type: string}}
              additionalProperties: false
      responses:
        '201':
          description: Made
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/notes/{note}:
    post:
      operationId: postNotesNote
      summary: Change a note
      tags: [Book]
      parameters:
      - {$ref: '#/components/parameters/note'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                text: {type: [string, 'null']}
                pinned: {type: [boolean, 'null']}
                'off': {type: [boolean, 'null']}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/notes/{note}/delete:
    post:
      operationId: postNotesNoteDelete
      summary: Delete a note
      tags: [Book]
      parameters:
      - {$ref: '#/components/parameters/note'}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/probe:
    post:
      operationId: postProbe
      summary: Test recall at several depths
      tags: [Book]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {fact: {type: [string, 'null']}, longest: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '201':
          description: Made
          content:
            application/json:
              schema: {type: object, required: [probe], properties: {probe: {type: integer}}}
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
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [texts]
              properties: {texts: {type: array, items: {type: string}}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [vocabularies]
                properties: {vocabularies: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/count:
    post:
      operationId: postLabsCount
      summary: Count a file's tokens
      tags: [Labs]
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [characters, words, vocabularies]
                properties:
                  characters: {type: integer}
                  words: {type: integer}
                  vocabularies: {type: array, items: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/merges:
    post:
      operationId: postLabsMerges
      summary: The merges that build a word
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [vocabulary, word]
              properties: {vocabulary: {enum: [gpt2, o200k_base, model]}, word: {type: string}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [steps]
                properties: {steps: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/bpe:
    post:
      operationId: postLabsBpe
      summary: Build a vocabulary
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text, merges]
              properties:
                text: {type: string}
                merges: {type: integer}
                test: {type: [string, 'null']}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [merges, pairs, words, word_count, alphabet, test]
                properties:
                  merges: {type: array, items: {type: object}}
                  pairs: {type: array, items: {type: object}}
                  words: {type: array, items: {type: object}}
                  word_count: {type: integer}
                  alphabet: {type: array, items: {type: string}}
                  test: {type: array, items: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/next:
    post:
      operationId: postLabsNext
      summary: The next token under several settings
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text, settings]
              properties:
                text: {type: string}
                picked: {type: [array, 'null'], items: {type: integer}}
                settings: {type: array, items: {$ref: '#/components/schemas/Dials'}}
                seed: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [picked, funnels]
                properties:
                  picked: {type: array, items: {type: object}}
                  funnels: {type: array, items: {$ref: '#/components/schemas/Funnel'}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/draw:
    post:
      operationId: postLabsDraw
      summary: Draw the next token many times
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string}
                picked: {type: [array, 'null'], items: {type: integer}}
                dials: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                samples: {type: [integer, 'null']}
                seed: {type: [integer, 'null']}
                right: {type: [array, 'null'], items: {type: string}}
                wrong: {type: [array, 'null'], items: {type: string}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [groups, totals]
                properties:
                  groups: {type: array, items: {type: object}}
                  totals: {type: [object, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/step:
    post:
      operationId: postLabsStep
      summary: One timed round of the loop
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string}
                picked: {type: [array, 'null'], items: {type: integer}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [passed, cached, layers, weight_bytes_read, cache_bytes_read, cache_bytes, ms, token]
                properties:
                  passed: {type: array, items: {type: object}}
                  cached: {type: integer}
                  layers: {type: integer}
                  weight_bytes_read: {type: integer}
                  cache_bytes_read: {type: integer}
                  cache_bytes: {type: integer}
                  ms: {type: number}
                  token: {type: object}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/cost:
    post:
      operationId: postLabsCost
      summary: The ideal time of prefill and decode
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [context]
              properties:
                model: {type: [string, 'null']}
                config: {type: [string, 'null']}
                bits: {type: [number, 'null']}
                device: {type: [string, 'null']}
                memory_gb: {type: [number, 'null']}
                bandwidth_gbs: {type: [number, 'null']}
                tflops: {type: [number, 'null']}
                devices: {type: [integer, 'null']}
                context: {type: integer}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [prefill, decode]
                properties: {prefill: {type: object}, decode: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/lens:
    post:
      operationId: postLabsLens
      summary: The guesses after each layer, for a passage
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string}
                picked: {type: [array, 'null'], items: {type: integer}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Lens'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/labs/attention:
    post:
      operationId: postLabsAttention
      summary: Attention, for a passage
      tags: [Labs]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string}
                picked: {type: [array, 'null'], items: {type: integer}}
                layer: {type: [integer, 'null']}
                head: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Attention'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/lens:
    post:
      operationId: postAnswersAnswerLens
      summary: The guesses after each layer
      tags: [Labs]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties: {position: {type: integer}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Lens'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/attention:
    post:
      operationId: postAnswersAnswerAttention
      summary: What a token attended to
      tags: [Labs]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties:
                position: {type: integer}
                layer: {type: [integer, 'null']}
                head: {type: [integer, 'null']}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Attention'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/without:
    post:
      operationId: postAnswersAnswerWithout
      summary: The odds without one part of the book
      tags: [Labs]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties: {position: {type: integer}, part: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [parts, guesses]
                properties:
                  parts: {type: array, items: {type: object}}
                  guesses: {type: [array, 'null'], items: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons:
    get:
      operationId: getLessons
      summary: The lessons
      tags: [Lessons]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [lessons, problems, folder]
                properties:
                  lessons: {type: array, items: {type: object}}
                  problems: {type: array, items: {type: string}}
                  folder: {type: string}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postLessons
      summary: Add a lesson
      tags: [Lessons]
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '201':
          description: Made
          content:
            application/json:
              schema: {type: object, required: [name], properties: {name: {type: string}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/file:
    post:
      operationId: postLessonsFile
      summary: A lesson's file
      tags: [Lessons]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [title, steps]
                properties: {title: {type: string}, steps: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/fallback:
    post:
      operationId: postLessonsFallback
      summary: Attach a stored answer to a step
      tags: [Lessons]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name, step, answer]
              properties: {name: {type: string}, step: {type: integer}, answer: {type: integer}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/lessons/delete:
    post:
      operationId: postLessonsDelete
      summary: Delete a lesson
      tags: [Lessons]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports:
    get:
      operationId: getImports
      summary: The imported files and the personas
      tags: [Roleplay]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [files, personas, problem]
                properties:
                  files: {type: array, items: {$ref: '#/components/schemas/ImportedFile'}}
                  personas: {type: object}
                  problem: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
    post:
      operationId: postImports
      summary: Import a card, a lorebook, a preset or a chat
      tags: [Roleplay]
      parameters:
      - {name: name, in: query, schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '201':
          description: Made
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportedFile'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports/portrait:
    get:
      operationId: getImportsPortrait
      summary: A character's picture
      tags: [Roleplay]
      parameters:
      - {name: id, in: query, schema: {type: string}}
      responses:
        '200': {description: The file, content: {image/*: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports/original:
    post:
      operationId: postImportsOriginal
      summary: The file as it came
      tags: [Roleplay]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties: {id: {type: string}}
              additionalProperties: false
      responses:
        '200': {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/imports/delete:
    post:
      operationId: postImportsDelete
      summary: Delete a file
      tags: [Roleplay]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties: {id: {type: string}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/personas:
    post:
      operationId: postPersonas
      summary: Save a persona
      tags: [Roleplay]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string}, text: {type: [string, 'null']}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/personas/delete:
    post:
      operationId: postPersonasDelete
      summary: Delete a persona
      tags: [Roleplay]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/answers/{answer}/diagnose:
    post:
      operationId: postAnswersAnswerDiagnose
      summary: What the settings did to a chat
      tags: [Roleplay]
      parameters:
      - {$ref: '#/components/parameters/answer'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                settings:
                  type: [array, 'null']
                  items: {anyOf: [{$ref: '#/components/schemas/Dials'}, {type: 'null'}]}
                tokens: {type: [integer, 'null']}
                system: {type: [string, 'null']}
                thinking: {type: [boolean, 'null']}
                book: {anyOf: [{$ref: '#/components/schemas/Book'}, {type: 'null'}]}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [answers, tokens, scored_by, other_writers, skipped_cfg, phrases, settings]
                properties:
                  answers: {type: integer}
                  tokens: {type: integer}
                  scored_by: {type: string}
                  other_writers: {type: array, items: {type: string}}
                  skipped_cfg: {type: boolean}
                  phrases: {type: array, items: {type: object}}
                  settings: {type: array, items: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/client:
    get:
      operationId: getClient
      summary: Where a client connects
      tags: [Roleplay]
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [url, key]
                properties: {url: {type: string}, key: {type: string}}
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
          content:
            application/json:
              schema:
                type: object
                required: [conversations]
                properties:
                  conversations: {type: array, items: {$ref: '#/components/schemas/Conversation'}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/search:
    post:
      operationId: postConversationsSearch
      summary: Search them
      tags: [Storage]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {search: {type: [string, 'null']}}
              additionalProperties: false
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [conversations]
                properties:
                  conversations: {type: array, items: {$ref: '#/components/schemas/Conversation'}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/import:
    post:
      operationId: postConversationsImport
      summary: Store an exported conversation
      tags: [Storage]
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        '201':
          description: Made
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}:
    get:
      operationId: getConversationsConversation
      summary: Its outline
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [id, title, notes, answers]
                properties:
                  id: {type: integer}
                  title: {type: string}
                  notes: {type: array, items: {$ref: '#/components/schemas/Note'}}
                  answers: {type: array, items: {type: object}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/answers/{answer}:
    get:
      operationId: getConversationsConversationAnswersAnswer
      summary: A stored answer
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      - {$ref: '#/components/parameters/answer'}
      responses:
        '200':
          description: Done
          content: {application/json: {schema: {$ref: '#/components/schemas/Answer'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/export:
    get:
      operationId: getConversationsConversationExport
      summary: Its JSON file
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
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
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {answer: {type: [integer, 'null']}, alone: {type: [boolean, 'null']}}
              additionalProperties: false
      responses:
        '200': {description: The file, content: {text/html: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/sillytavern:
    post:
      operationId: postConversationsConversationSillytavern
      summary: It as a SillyTavern chat
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {answer: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '200': {description: The file, content: {application/jsonl: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/open:
    post:
      operationId: postConversationsConversationOpen
      summary: Put it on the wall
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [newest]
                properties: {newest: {type: [integer, 'null']}}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/rename:
    post:
      operationId: postConversationsConversationRename
      summary: Rename it
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties: {title: {type: string}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/conversations/{conversation}/delete:
    post:
      operationId: postConversationsConversationDelete
      summary: Delete it
      tags: [Storage]
      parameters:
      - {$ref: '#/components/parameters/conversation'}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/export:
    get:
      operationId: getExport
      summary: The JSON file of the one on the wall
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
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [link, viewers, questions, vote]
                properties:
                  link: {type: [string, 'null']}
                  viewers: {type: integer}
                  questions: {type: array, items: {type: object}}
                  vote: {type: [object, 'null']}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/blank:
    post:
      operationId: postRoomBlank
      summary: Blank the screens
      tags: [Room]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [blank]
              properties: {blank: {type: boolean}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/room/show:
    post:
      operationId: postRoomShow
      summary: Turn the phones to an answer
      tags: [Room]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [answer]
              properties: {answer: {type: integer}}
              additionalProperties: false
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
      tags: [Room]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [answer]
              properties: {answer: {type: integer}}
              additionalProperties: false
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
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {id: {type: [integer, 'null']}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/audience/events:
    get:
      operationId: getAudienceEvents
      summary: The phones' stream
      tags: [Room]
      security:
      - {viewer: []}
      - {secret: []}
      parameters:
      - {name: after, in: query, schema: {type: integer}}
      responses:
        '200': {$ref: '#/components/responses/Events'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/audience/vote:
    post:
      operationId: postAudienceVote
      summary: Vote
      tags: [Room]
      security:
      - {viewer: []}
      - {secret: []}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [number, option]
              properties: {number: {type: integer}, option: {type: integer}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /api/audience/questions:
    post:
      operationId: postAudienceQuestions
      summary: Send a question
      tags: [Room]
      security:
      - {viewer: []}
      - {secret: []}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties: {text: {type: string}}
              additionalProperties: false
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/models:
    get:
      operationId: getV1Models
      summary: The loaded model
      tags: [Clients]
      security:
      - {clientKey: []}
      - {secret: []}
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [object, data]
                properties: {object: {type: string}, data: {type: array, items: {type: object}}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /v1/models/{model}:
    get:
      operationId: getV1ModelsModel
      summary: The same, alone
      tags: [Clients]
      security:
      - {clientKey: []}
      - {secret: []}
      parameters:
      - {$ref: '#/components/parameters/model'}
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [id, object]
                properties: {id: {type: string}, object: {type: string}}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /v1/chat/completions:
    post:
      operationId: postV1ChatCompletions
      summary: OpenAI's chat completions; see clients.md
      tags: [Clients]
      security:
      - {clientKey: []}
      - {secret: []}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [messages]
              properties:
                messages: {type: array, items: {type: object}}
                stream: {type: [boolean, 'null']}
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/Completion'}}
            text/event-stream: {}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /v1/completions:
    post:
      operationId: postV1Completions
      summary: OpenAI's completions; see clients.md
      tags: [Clients]
      security:
      - {clientKey: []}
      - {secret: []}
      requestBody:
        content:
          application/json: {schema: {type: object, properties: {stream: {type: [boolean, 'null']}}}}
      responses:
        '200':
          description: Done
          content:
            application/json: {schema: {$ref: '#/components/schemas/Completion'}}
            text/event-stream: {}
        default: {$ref: '#/components/responses/ClientRefusal'}
  /health:
    get:
      operationId: getHealth
      summary: Whether it can answer; see stage.md
      tags: [Health]
      security: []
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Done'}
components:
  securitySchemes:
    secret:
      type: http
      scheme: bearer
      description: The key in the link that seeit prints
    clientKey: {type: http, scheme: bearer, description: From GET /api/client}
    viewer: {type: apiKey, in: cookie, name: seeit_room}
  parameters:
    answer: {name: answer, in: path, required: true, schema: {type: integer}}
    conversation: {name: conversation, in: path, required: true, schema: {type: integer}}
    note: {name: note, in: path, required: true, schema: {type: integer}}
    model: {name: model, in: path, required: true, schema: {type: string}}
  responses:
    Done: {description: Done, content: {application/json: {schema: {type: object}}}}
    Events: {description: Server-sent events, content: {text/event-stream: {}}}
    Refusal:
      description: The cause
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    ClientRefusal:
      description: The cause, in OpenAI's shape
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: object}}}
  schemas:
    Error: {type: object, required: [error], properties: {error: {type: string}}}
    Dials:
      description: Any of the names in dials.md. GET /api/dials gives their types and limits.
      type: object
    Leash:
      type: object
      properties:
        loop_repeats: {type: [integer, 'null']}
        reasoning_tokens: {type: [integer, 'null']}
      additionalProperties: false
    Book:
      type: object
      properties:
        context: {type: [integer, 'null']}
        answer_room: {type: [integer, 'null']}
        take_notes: {type: boolean}
        send_notes: {type: boolean}
        notes_budget: {type: integer}
        parts: {type: object}
        play: {anyOf: [{$ref: '#/components/schemas/Play'}, {type: 'null'}]}
    Play:
      type: object
      properties:
        character: {type: [string, 'null']}
        lorebooks: {type: array, items: {type: string}}
        prompts: {type: [string, 'null']}
        user: {type: string}
        greeting: {type: integer}
        lore_budget: {type: [integer, 'null']}
        scan_depth: {type: [integer, 'null']}
        whole_words: {type: boolean}
    Guess:
      type: object
      required: [id, text, p, p_after]
      properties:
        id: {type: integer}
        text: {type: string}
        p: {type: [number, 'null']}
        p_after: {type: [number, 'null']}
    Token:
      type: object
      required: [id, text, p, p_after, adds, unfinished, part, picked_by, p_expected, rank, surprise, torn, top, rest, rest_after,
        rest_count]
      properties:
        id: {type: integer}
        text: {type: string}
        p: {type: [number, 'null']}
        p_after: {type: [number, 'null']}
        adds: {type: string}
        unfinished: {type: boolean}
        part: {enum: [answer, reasoning, marker]}
        picked_by: {enum: [greedy, dice, hand, leash]}
        p_expected: {type: [number, 'null']}
        rank: {type: [integer, 'null']}
        surprise: {type: [number, 'null']}
        torn: {type: boolean}
        top: {type: array, items: {$ref: '#/components/schemas/Guess'}}
        rest: {type: [number, 'null']}
        rest_after: {type: [number, 'null']}
        rest_count: {type: integer}
    Timing:
      type: object
      required: [first_token_ms, total_ms, tokens_per_second, cached_tokens, counted_tokens]
      properties:
        first_token_ms: {type: [number, 'null']}
        total_ms: {type: number}
        tokens_per_second: {type: [number, 'null']}
        cached_tokens: {type: [integer, 'null']}
        counted_tokens: {type: [integer, 'null']}
    Answer:
      type: object
      required: [id, parent, fork, question, system, thinking, dials, seed, prompt_tokens, length, prefill, leash, context,
        model, dropped, note_trip, book, prompt_ids, tokens, text, reasoning, stop, why, loop, timing, summary]
      properties:
        id: {type: integer}
        parent: {type: [integer, 'null']}
        fork: {type: [object, 'null']}
        question: {type: string}
        system: {type: [string, 'null']}
        thinking: {type: boolean}
        dials: {$ref: '#/components/schemas/Dials'}
        seed: {type: integer}
        prompt_tokens: {type: integer}
        length: {type: integer}
        prefill: {type: string}
        leash: {$ref: '#/components/schemas/Leash'}
        context: {type: integer}
        model: {type: object}
        dropped: {type: object}
        note_trip: {type: [object, 'null']}
        origin: {type: object}
        book: {$ref: '#/components/schemas/Book'}
        prompt_ids: {type: array, items: {type: integer}}
        tokens: {type: array, items: {$ref: '#/components/schemas/Token'}}
        text: {type: string}
        reasoning: {type: [string, 'null']}
        stop:
          enum: [end, length, context, stop_string, stopped, typed, error, loop, cut, imported, null]
        why: {type: [string, 'null']}
        loop: {type: [object, 'null']}
        timing: {$ref: '#/components/schemas/Timing'}
        summary: {type: object}
    Funnel:
      type: object
      required: [stages, guesses, rest, written]
      properties:
        stages: {type: array, items: {type: object}}
        guesses: {type: array, items: {type: object}}
        rest: {type: object}
        written: {type: [integer, 'null']}
        vocabulary: {type: integer}
        found: {type: array, items: {type: object}}
        pick: {type: integer}
        dice: {type: [object, 'null']}
        as_written: {type: boolean}
        matches_stored: {type: [boolean, 'null']}
        partial: {type: boolean}
        blind_from: {type: [string, 'null']}
    Part:
      type: object
      required: [kind, text, tokens, permanent, dropped, next]
      properties:
        kind: {type: string}
        text: {type: string}
        tokens: {type: integer}
        permanent: {type: boolean}
        dropped: {type: boolean}
        next: {type: boolean}
        role: {type: [string, 'null']}
        message: {type: [integer, 'null']}
        label: {type: [string, 'null']}
        depth: {type: [integer, 'null']}
        why: {type: [string, 'null']}
    Count:
      type: object
      required: [prompt, tokens, parts, dropped_messages, dropped_tokens, context, answer_room, free, problem, merged, notes,
        notes_budget]
      properties:
        prompt: {type: string}
        tokens: {type: integer}
        parts: {type: array, items: {$ref: '#/components/schemas/Part'}}
        dropped_messages: {type: integer}
        dropped_tokens: {type: integer}
        context: {type: integer}
        answer_room: {type: integer}
        free: {type: integer}
        problem: {type: [string, 'null']}
        merged: {type: [string, 'null']}
        notes: {type: array, items: {type: integer}}
        notes_budget: {type: integer}
        prompt_ids: {type: array, items: {type: integer}}
        token_texts: {type: array, items: {type: string}}
        token_kinds: {type: array, items: {type: string}}
    Note:
      type: object
      required: [id, source, text, pinned, 'off', flagged, basis, evidence]
      properties:
        id: {type: integer}
        source: {type: [integer, 'null']}
        text: {type: string}
        pinned: {type: boolean}
        'off': {type: boolean}
        flagged: {type: boolean}
        basis: {enum: [question, answer, hand, none]}
        evidence: {type: string}
    Conversation:
      type: object
      required: [id, title, changed_ms, answers]
      properties:
        id: {type: integer}
        title: {type: string}
        changed_ms: {type: integer}
        answers: {type: integer}
        match: {type: [object, 'null']}
    ConversationFile:
      description: storage.md describes it.
      type: object
      required: [format, version, answers, notes]
      properties:
        format: {type: string}
        version: {type: integer}
        answers: {type: array, items: {type: object}}
        notes: {type: array, items: {$ref: '#/components/schemas/Note'}}
    ImportedFile:
      type: object
      required: [id, kind, name, file_name, used, unused]
      properties:
        id: {type: string}
        kind: {enum: [character, lorebook, preset, chat]}
        name: {type: string}
        file_name: {type: string}
        used: {type: array, items: {type: string}}
        unused: {type: array, items: {type: string}}
    Lens:
      type: object
      required: [token, layers]
      properties: {token: {type: object}, layers: {type: array, items: {type: object}}}
    Attention:
      type: object
      required: [layers, heads, texts, shares]
      properties:
        layers: {type: integer}
        heads: {type: integer}
        texts: {type: array, items: {type: string}}
        shares: {type: array, items: {type: number}}
    Created: {type: object, required: [id], properties: {id: {type: integer}}}
    Completion:
      description: As OpenAI specifies it.
      type: object
      required: [id, object, created, model, choices, usage]
      properties:
        id: {type: string}
        object: {type: string}
        created: {type: integer}
        model: {type: string}
        choices: {type: array, items: {type: object}}
        usage: {type: object}
