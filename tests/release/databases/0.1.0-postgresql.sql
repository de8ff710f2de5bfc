SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA ovon_dbos;
CREATE FUNCTION ovon_dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "ovon_dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "ovon_dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION ovon_dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "ovon_dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "ovon_dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE ovon_dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE ovon_dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE ovon_dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE ovon_dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE ovon_dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE ovon_dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE ovon_dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE ovon_dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE ovon_dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE ovon_dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE ovon_dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE ovon_dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE ovon_dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE ovon_dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE ovon_dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.ovon_activity (
    number integer NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE SEQUENCE public.ovon_activity_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ovon_activity_number_seq OWNED BY public.ovon_activity.number;
CREATE TABLE public.ovon_awaited (
    token character varying(32) NOT NULL,
    secret text DEFAULT ''::text NOT NULL,
    result text DEFAULT ''::text NOT NULL,
    at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE public.ovon_conversations (
    key character varying(32) NOT NULL,
    endpoint text NOT NULL,
    scope text NOT NULL,
    label text NOT NULL,
    state text DEFAULT '{}'::text NOT NULL,
    standing text DEFAULT '{}'::text NOT NULL,
    turn_count integer DEFAULT 0 NOT NULL,
    entry_count integer DEFAULT 0 NOT NULL,
    active_at double precision NOT NULL,
    holder character varying(32),
    held_until double precision NOT NULL
);
CREATE TABLE public.ovon_documents (
    shelf text NOT NULL,
    key character varying(32) NOT NULL,
    origin text NOT NULL,
    name text NOT NULL,
    digest character varying(32) NOT NULL,
    start integer NOT NULL,
    stop integer NOT NULL,
    added_at double precision NOT NULL
);
CREATE TABLE public.ovon_endpoints (
    id text NOT NULL,
    default_name text DEFAULT ''::text NOT NULL,
    choices text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.ovon_experiences (
    number integer NOT NULL,
    origin character varying(32) NOT NULL,
    assistant text DEFAULT ''::text NOT NULL,
    goal text DEFAULT ''::text NOT NULL,
    steps text DEFAULT ''::text NOT NULL,
    outcome text DEFAULT ''::text NOT NULL,
    reflection text DEFAULT ''::text NOT NULL,
    at double precision DEFAULT '0'::double precision NOT NULL,
    distilled_at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE SEQUENCE public.ovon_experiences_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ovon_experiences_number_seq OWNED BY public.ovon_experiences.number;
CREATE TABLE public.ovon_goals (
    number integer NOT NULL,
    assistant text DEFAULT ''::text NOT NULL,
    conversation_id text DEFAULT ''::text NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    reply text DEFAULT ''::text NOT NULL,
    worked_at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE SEQUENCE public.ovon_goals_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ovon_goals_number_seq OWNED BY public.ovon_goals.number;
CREATE TABLE public.ovon_history (
    conversation character varying(32) NOT NULL,
    "position" integer NOT NULL,
    entry text NOT NULL
);
CREATE TABLE public.ovon_memories (
    id character varying(32) NOT NULL,
    caller character varying(32) NOT NULL,
    speaker character varying(32) NOT NULL,
    endpoint character varying(32) NOT NULL,
    kind text NOT NULL,
    conversation character varying(32) NOT NULL,
    at double precision NOT NULL,
    text text NOT NULL,
    detail text NOT NULL,
    model character varying(32) NOT NULL,
    vector bytea
);
CREATE TABLE public.ovon_messages (
    number integer NOT NULL,
    id character varying(32) NOT NULL,
    origin character varying(32) NOT NULL,
    owner text DEFAULT ''::text NOT NULL,
    sender text DEFAULT ''::text NOT NULL,
    recipient text DEFAULT ''::text NOT NULL,
    conversation_id text DEFAULT ''::text NOT NULL,
    caller text DEFAULT ''::text NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    status text DEFAULT ''::text NOT NULL,
    reply text DEFAULT ''::text NOT NULL,
    hops integer DEFAULT 0 NOT NULL,
    at double precision DEFAULT '0'::double precision NOT NULL,
    ended_at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE SEQUENCE public.ovon_messages_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ovon_messages_number_seq OWNED BY public.ovon_messages.number;
CREATE TABLE public.ovon_overrides (
    name text NOT NULL,
    value text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.ovon_passages (
    shelf text NOT NULL,
    "position" integer NOT NULL,
    document character varying(32),
    page integer,
    text text NOT NULL,
    digest character varying(32)
);
CREATE TABLE public.ovon_peers (
    name text NOT NULL,
    url text NOT NULL,
    owner text DEFAULT ''::text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    version text DEFAULT ''::text NOT NULL,
    manifest text DEFAULT ''::text NOT NULL,
    problem text DEFAULT ''::text NOT NULL,
    loop_every integer DEFAULT 0 NOT NULL,
    loop_turns integer DEFAULT 0 NOT NULL,
    loop_seconds integer DEFAULT 0 NOT NULL,
    seen_at double precision DEFAULT '0'::double precision NOT NULL,
    check_at double precision DEFAULT '0'::double precision NOT NULL,
    loop_at double precision DEFAULT '0'::double precision NOT NULL,
    busy_until double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE public.ovon_replies (
    conversation character varying(32) NOT NULL,
    retry_key character varying(32) NOT NULL,
    events text NOT NULL
);
CREATE TABLE public.ovon_selections (
    endpoint text NOT NULL,
    assistant text NOT NULL,
    problem text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.ovon_shelves (
    name text NOT NULL,
    edition character varying(32) NOT NULL,
    length integer NOT NULL
);
CREATE TABLE public.ovon_slips (
    key character varying(32) NOT NULL,
    origin character varying(32) NOT NULL,
    value text DEFAULT ''::text NOT NULL,
    until double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE public.ovon_steps (
    conversation character varying(32) NOT NULL,
    "position" integer NOT NULL,
    step text NOT NULL
);
CREATE TABLE public.ovon_tasks (
    number integer NOT NULL,
    id character varying(32) NOT NULL,
    origin character varying(32) NOT NULL,
    endpoint text DEFAULT ''::text NOT NULL,
    scope text DEFAULT ''::text NOT NULL,
    conversation_id text DEFAULT ''::text NOT NULL,
    caller text DEFAULT ''::text NOT NULL,
    speaker text DEFAULT ''::text NOT NULL,
    objective text DEFAULT ''::text NOT NULL,
    status text DEFAULT ''::text NOT NULL,
    result text DEFAULT ''::text NOT NULL,
    route text DEFAULT ''::text NOT NULL,
    delivery text DEFAULT ''::text NOT NULL,
    hops integer DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    asks integer DEFAULT 0 NOT NULL,
    closed integer DEFAULT 0 NOT NULL,
    created_at double precision DEFAULT '0'::double precision NOT NULL,
    started_at double precision DEFAULT '0'::double precision NOT NULL,
    ended_at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE SEQUENCE public.ovon_tasks_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ovon_tasks_number_seq OWNED BY public.ovon_tasks.number;
CREATE TABLE public.ovon_tips (
    number integer NOT NULL,
    digest character varying(32) NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    status text DEFAULT ''::text NOT NULL,
    support integer DEFAULT 0 NOT NULL,
    at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE SEQUENCE public.ovon_tips_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ovon_tips_number_seq OWNED BY public.ovon_tips.number;
CREATE TABLE public.ovon_vectors (
    digest character varying(32) NOT NULL,
    model character varying(32) NOT NULL,
    vector bytea NOT NULL
);
CREATE TABLE public.ovon_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ovon_workers (
    id character varying(32) NOT NULL,
    seen_at double precision DEFAULT '0'::double precision NOT NULL
);
ALTER TABLE ONLY public.ovon_activity ALTER COLUMN number SET DEFAULT nextval('public.ovon_activity_number_seq'::regclass);
ALTER TABLE ONLY public.ovon_experiences ALTER COLUMN number SET DEFAULT nextval('public.ovon_experiences_number_seq'::regclass);
ALTER TABLE ONLY public.ovon_goals ALTER COLUMN number SET DEFAULT nextval('public.ovon_goals_number_seq'::regclass);
ALTER TABLE ONLY public.ovon_messages ALTER COLUMN number SET DEFAULT nextval('public.ovon_messages_number_seq'::regclass);
ALTER TABLE ONLY public.ovon_tasks ALTER COLUMN number SET DEFAULT nextval('public.ovon_tasks_number_seq'::regclass);
ALTER TABLE ONLY public.ovon_tips ALTER COLUMN number SET DEFAULT nextval('public.ovon_tips_number_seq'::regclass);
INSERT INTO ovon_dbos.application_versions VALUES ('3efdcc81-9587-4565-885e-d730a5176a87', '1', 1798281227114, 1798281227114, 'ovon');
INSERT INTO ovon_dbos.dbos_migrations VALUES (142);
INSERT INTO ovon_dbos.operation_outputs VALUES ('a8dc81228697453ef2e3f83b20151aec:0', 1, 'work', '[]', NULL, NULL, 1798281228404, 1798281228487, 'portable_json', 'ovon', 1798281228491);
INSERT INTO ovon_dbos.operation_outputs VALUES ('19699e0e851811bada39e852e9f7814f:0', 1, 'work', '[]', NULL, NULL, 1798281228586, 1798281228659, 'portable_json', 'ovon', 1798281228660);
INSERT INTO ovon_dbos.queues VALUES ('bdc4c715-6535-448d-b816-d9fb33b2de38', 'ovon-edc0b08b85660fc0fbf7d693c1e63043', NULL, 32, NULL, NULL, true, false, 0.2, 1798281227168, 1798281227166, 'ovon', NULL, NULL, NULL, NULL);
INSERT INTO ovon_dbos.workflow_input VALUES ('a8dc81228697453ef2e3f83b20151aec:0', '{"namedArgs":{},"positionalArgs":[["ovon:hub","a8dc81228697453ef2e3f83b20151aec",0,0]]}', 1798281228359);
INSERT INTO ovon_dbos.workflow_input VALUES ('19699e0e851811bada39e852e9f7814f:0', '{"namedArgs":{},"positionalArgs":[["ovon:hub","19699e0e851811bada39e852e9f7814f",0,0]]}', 1798281228564);
INSERT INTO ovon_dbos.workflow_output VALUES ('a8dc81228697453ef2e3f83b20151aec:0', 'null', NULL, 1798281228498);
INSERT INTO ovon_dbos.workflow_output VALUES ('19699e0e851811bada39e852e9f7814f:0', 'null', NULL, 1798281228663);
INSERT INTO ovon_dbos.workflow_status VALUES ('a8dc81228697453ef2e3f83b20151aec:0', 'SUCCESS', 'ovon.job', NULL, NULL, NULL, NULL, NULL, NULL, '92a5798f53270155c92a3fdc7cc820ab', 1798281228356, 1798281228498, '1', '', NULL, NULL, 1, 'ovon-edc0b08b85660fc0fbf7d693c1e63043', NULL, NULL, NULL, 1798281228379, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798281228498, 'null', NULL, NULL, false, 'ovon', '4ee1aa66-1c08-46f4-8533-bb54c192e630', NULL, NULL, NULL, NULL, NULL);
INSERT INTO ovon_dbos.workflow_status VALUES ('19699e0e851811bada39e852e9f7814f:0', 'SUCCESS', 'ovon.job', NULL, NULL, NULL, NULL, NULL, NULL, '92a5798f53270155c92a3fdc7cc820ab', 1798281228563, 1798281228663, '1', '', NULL, NULL, 1, 'ovon-edc0b08b85660fc0fbf7d693c1e63043', NULL, NULL, NULL, 1798281228575, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798281228663, 'null', NULL, NULL, false, 'ovon', '746f3c90-9e11-4f1f-8812-9c523d9652aa', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ovon_activity VALUES (1, 'Polly was registered by network', 1798281227.470825);
INSERT INTO public.ovon_activity VALUES (2, 'Polly''s loop is off', 1798281227.509609);
INSERT INTO public.ovon_activity VALUES (3, 'Polly was given a goal', 1798281227.530732);
INSERT INTO public.ovon_activity VALUES (4, 'OVON_PROVIDERS_OFF was set to ''moonshot''', 1798281228.6887386);
INSERT INTO public.ovon_awaited VALUES ('25cbac6b7ebff36ff22746de799c99ba', '1020d9fb75cc9e5556ce9ac76aba52dfd1caab6b52877ab12afb485259f8c341', '{"id":"19699e0e851811bada39e852e9f7814f","status":"done","objective":"Who repeats things?","result":"I recommend Polly.","asks":false,"callback":null}', 1798281228.5122306);
INSERT INTO public.ovon_conversations VALUES ('6fcdc3294f80e7fe42c18f0f8228b3c7', 'Ledger', 'anonymous', 'conv:877bcd4da7adb11deb9b625afbc7410e', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281225.1120048, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('82e16e844e4de1f09c962ff3f1dc762d', 'Ledger', 'anonymous', 'conv:834e455eb792562026381e8edba36090', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281225.1366153, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('78fd1065e4443e624be86d26c3a6ec22', 'Librarian', 'anonymous', 'asked', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{"[\"anonymous\", \"user\"]":{"id":"90c75c57ee426b89f2730b9d598f5781","tool":"pay pay ","arguments":{"euros":5},"relayed":null,"turn":1,"step":3,"until":1798284826.4860337}}}}', 1, 2, 1798281226.4870446, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('2c84ee3d01bb691d1b88e09f0408a224', 'Ledger', 'anonymous', 'ledger', '{"notes":["Gr\u00fc\u00dfe, \u4e16\u754c","second"]}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":[],"notes":{}}', 2, 4, 1798281225.1432674, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('22fdda3e6abeae6cd48f5c03e80ca3ba', 'Floor', 'anonymous', 'conv:b13c1925c0fda826c24e5a936969e346', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{"floor":{"guests":[],"away":{},"resting":{},"met":{}}}}', 1, 0, 1798281225.1594148, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('1a5f1ca68063b67cc9e8831afc502965', 'Ledger', 'via:anonymous', 'conv:8dca031ba6e307e0641e4fc8ff94935a', '{"notes":["on the floor"]}', '{"presence":"speaking","inviter":"local:Floor","invited":[],"alone_with":[],"notes":{}}', 2, 3, 1798281225.1764984, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('bdb7f79a19378286d3e25d1f8c3e9c71', 'Floor', 'anonymous', 'floor', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"floor":{"guests":[],"away":{},"resting":{},"met":{},"seats":[{"uri":"local:Ledger","name":"Ledger","url":"https://local.invalid/Ledger","about":{"organization":"Ledger","synopsis":"Writes down each message, slowly enough that overlapping turns would lose some.","role":"Assistant"},"key":"local:Ledger","roles":[],"granted":true,"ovon":false,"guest":false},{"uri":"urn:ovon:speaker:user","name":"user","url":"urn:ovon:speaker:user","about":{"organization":"user","role":"User","synopsis":"A person."},"key":"","roles":["owner"],"granted":true,"ovon":false,"guest":false}]},"salt":"c6bd67b80b2fcc24341b208b080b2da8"}}', 1, 2, 1798281225.1811173, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('186218a43e34cf4f15b60258c2933fcc', 'Librarian', 'key:alice', 'conv:7364b5896bc734ec27481f9c188b5dd8', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281226.2625723, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('898b8e9ea2a3bc9c8c6f5b6d21d56708', 'Librarian', 'anonymous', 'conv:d1ad351723e53d049557a58018795d77', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281226.501691, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('67118dca77297a2c61d675e8d8cdc1c0', 'Librarian', 'anonymous', 'form', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"forms":{"[\"anonymous\", \"user\"]":{"form":"book book ","values":{"name":"Ann"},"skipped":[],"whispered":[],"asking":"guests","question":"Please give the guests."}}}}', 1, 2, 1798281226.5296783, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 'Librarian', 'key:alice', 'paid', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{}}}', 3, 5, 1798281226.4405494, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('d2b60da14e9b30e0d1324de35a7cd0de', 'Librarian', 'anonymous', 'conv:81aa116ef395f92a377ac1745de19669', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281226.4630313, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('8967f90219657e2e8d7ef0538da86219', 'Telephonist', 'key:operator', 'conv:7247e34f3ba726f88f8f585b6db1aaf7', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281226.5416832, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('a12342da7cff4dd5dfb2db9839f2c758', 'Polly', 'key:network', 'conv:b9dad08cd0209077916da76b1a0e9e23', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["Hub","Hub"],"notes":{}}', 1, 2, 1798281228.4623015, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 'Telephonist', 'key:operator', 'ban', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{}}}', 2, 4, 1798281226.5712633, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('d1650f15a6ac237b89c90f52026a1631', 'Polly', 'key:network', 'conv:439a0fb91ed01de2ad3cd59eaddd8368', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281227.4328237, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('e781bab5311d6291c96dfd74b792281d', 'Polly', 'key:network', 'conv:159075b5c03ac29f6d70786d21b38edd', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}', 1, 0, 1798281227.4526024, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('651af56b315a70d06a03ed832df11a87', 'ovon:hub', 'key:operator', 'task:a8dc81228697453ef2e3f83b20151aec', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{}}', 1, 2, 1798281228.4743671, NULL, 0);
INSERT INTO public.ovon_conversations VALUES ('d1f0f5acc8acca3a2e908e6fbb44faf2', 'ovon:hub', 'key:operator', 'task:19699e0e851811bada39e852e9f7814f', '{}', '{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{}}', 1, 2, 1798281228.613182, NULL, 0);
INSERT INTO public.ovon_documents VALUES ('default', '4228aeb07c410ffc9d15b458bf7c2bf8', 'Rules', 'Rules', '5543762630b2ba346411d2a9d349b8d1', 0, 1, 1798281226.2408447);
INSERT INTO public.ovon_endpoints VALUES ('Polly', 'Polly', '{"released-parrot": "Polly"}');
INSERT INTO public.ovon_experiences VALUES (1, '', 'Polly', 'Pay', '[]', 'success', 'Count the days before working out a fee.', 1798281227.5743144, 1798281228.3104002);
INSERT INTO public.ovon_goals VALUES (1, 'Polly', '93725088690a906d9dea6f3dacff47c3', 'Keep the shelves tidy', '', 0);
INSERT INTO public.ovon_history VALUES ('2c84ee3d01bb691d1b88e09f0408a224', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1","speakerUri":"tag:example.com,2026:user","span":{"startTime":"2026-03-04T10:15:06Z"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Grüße, 世界"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('2c84ee3d01bb691d1b88e09f0408a224', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:78fa0e1b9ade8098a6e3c494ffb3b21d","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.121+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('2c84ee3d01bb691d1b88e09f0408a224', 2, '{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Ledger","serviceUrl":"local:Ledger"},"parameters":{"dialogEvent":{"id":"de:ab188b863c7aa47823a60a9ae18136c5","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:45.137+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"second"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('2c84ee3d01bb691d1b88e09f0408a224', 3, '{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:afc647a90abfffeb5500d14176010485","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.142+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"2"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('1a5f1ca68063b67cc9e8831afc502965', 0, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d12a4029eed3144b36330659a0cc9d28","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.168+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Hello, I''m Ledger. How can I help?"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('1a5f1ca68063b67cc9e8831afc502965', 1, '{"turn":2,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:21ca7b7e917815fcd503ddd03bd65a72","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:45.161+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"on the floor"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('1a5f1ca68063b67cc9e8831afc502965', 2, '{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1527a20574f2601b7e30c25b4676c010","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.176+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('bdb7f79a19378286d3e25d1f8c3e9c71', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Floor","serviceUrl":"local:Floor"},"parameters":{"dialogEvent":{"id":"de:21ca7b7e917815fcd503ddd03bd65a72","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:45.161+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"on the floor"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('bdb7f79a19378286d3e25d1f8c3e9c71', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1527a20574f2601b7e30c25b4676c010","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.176+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:dff91d03b573bac23cb827cfbbb790a4","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.264+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Pay my overdue fee"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:f5557aa258eb257f543bde9b20c3be62","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.368+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 3? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"962e29284fb60634e62974d928a9d2a3"}}]}}}}},"steps":[0,6],"asker":"[\"key:alice\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 2, '{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:e27a9700b8580103168d42edcbdafd26","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.379+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"yes"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 3, '{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:973aaef1249ae467933d82e753168329","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.420+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Your overdue fee is paid."}]}}}}},"steps":[6,12],"asker":"[\"key:alice\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 4, '{"turn":3,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian","private":true},"parameters":{"dialogEvent":{"id":"de:d61e8ee82f001b1f5e8543e10e2eba0e","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.430+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Prefers large print."}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('78fd1065e4443e624be86d26c3a6ec22', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:0b0ba17d76f9668e3fb8962276d6b192","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.464+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Pay"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('78fd1065e4443e624be86d26c3a6ec22', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:031b2020a768d80fc84b8a17efb522ef","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.486+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 5? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"90c75c57ee426b89f2730b9d598f5781"}}]}}}}},"steps":[0,3],"asker":"[\"anonymous\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('67118dca77297a2c61d675e8d8cdc1c0', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:91d025cb52ab76714077620ad827b01f","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.503+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Book"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('67118dca77297a2c61d675e8d8cdc1c0', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d67497f8811bcf7ca0524ad861eb0a92","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.529+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Please give the guests."}]}}}}},"steps":[0,3],"asker":"[\"anonymous\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Telephonist","serviceUrl":"local:Telephonist"},"parameters":{"dialogEvent":{"id":"de:87cc3ddc9a5d879c7be75fdd2ab4acc2","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.542+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"ban"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:971598d7f79989b57a5a3d5a855c6420","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:46.548+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Never call +15550100123 again? This cannot be undone. (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"66f7a51837ee9215edfa172cfb237d2b"}}]}}}}},"steps":[0,2],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 2, '{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Telephonist","serviceUrl":"local:Telephonist"},"parameters":{"dialogEvent":{"id":"de:20c8afed928f0a821de77890b16abe36","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:46.550+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"yes"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 3, '{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:c84a15838f9883ea9f3a8e43620fe996","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:46.570+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"+15550100123 will not be called again."}]}}}}},"steps":[2,5],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('a12342da7cff4dd5dfb2db9839f2c758', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"http://127.0.0.1:10002/","serviceUrl":"http://127.0.0.1:10002/"},"parameters":{"dialogEvent":{"id":"de:1a78f82befe45f6d606a925f95051cfc","speakerUri":"urn:ovon:speaker:Hub","span":{"startTime":"2026-12-26T10:33:48.451+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"hi"}]},"delegation":{"mimeType":"application/json","tokens":[{"value":{"by":"assistant"}}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('a12342da7cff4dd5dfb2db9839f2c758', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:542b75cf0243a4462a9e4399ba34360f","speakerUri":"http://127.0.0.1:10002/","span":{"startTime":"2026-12-26T10:33:48.461+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('651af56b315a70d06a03ed832df11a87', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:5bb8fe99fa15b4f01d281bf4c90d0f69","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:48.417+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"swarm: @Polly: hi"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('651af56b315a70d06a03ed832df11a87', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:f190d4bd77e0dec377dc16000e31fbfa","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:48.473+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}},"steps":[0,4],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO public.ovon_history VALUES ('d1f0f5acc8acca3a2e908e6fbb44faf2', 0, '{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:2d65ac511bdd4f5315ffd6546d25e920","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:48.593+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Who repeats things?"}]}}}}}}');
INSERT INTO public.ovon_history VALUES ('d1f0f5acc8acca3a2e908e6fbb44faf2', 1, '{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:aab996fc48d8a8881f2fa491572382bf","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:48.602+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}}');
INSERT INTO public.ovon_memories VALUES ('1eb54cbe00d35770aeb86f5ea836797c', 'ce597ac46d430f1688eae3f70b02182d', '04f8996da763b7a969b1028ee3007569', '24f57581408a17e56e36604bb0f130ed', 'episode', '2ebd61d34a08bb6c12f672d9b6e39783', 1798281226.3713095, 'Pay my overdue fee', '{"did": ["pay {\"euros\":3}, not yet confirmed"], "answer": "Shall I run pay with euros = 3? (yes or no)"}', '', NULL);
INSERT INTO public.ovon_memories VALUES ('dbbd898f8fa132bf367a35dba355da78', 'ce597ac46d430f1688eae3f70b02182d', '04f8996da763b7a969b1028ee3007569', '24f57581408a17e56e36604bb0f130ed', 'episode', '2ebd61d34a08bb6c12f672d9b6e39783', 1798281226.424197, 'yes', '{"did": ["pay {\"euros\":3}"], "answer": "Your overdue fee is paid."}', '', NULL);
INSERT INTO public.ovon_memories VALUES ('43836d3116641800fb8944127b684943', 'ce597ac46d430f1688eae3f70b02182d', '04f8996da763b7a969b1028ee3007569', '24f57581408a17e56e36604bb0f130ed', 'experience', '2ebd61d34a08bb6c12f672d9b6e39783', 1798281226.4273198, 'Pay my overdue fee', '{"steps": ["pay {\"euros\":3}"], "outcome": "success", "reflection": "Count the days before working out a fee."}', '', NULL);
INSERT INTO public.ovon_memories VALUES ('6c49f008b67157ad92f4b794cda08192', 'ce597ac46d430f1688eae3f70b02182d', '04f8996da763b7a969b1028ee3007569', '24f57581408a17e56e36604bb0f130ed', 'note', '2ebd61d34a08bb6c12f672d9b6e39783', 1798281226.4381843, 'Prefers large print.', '{}', '', NULL);
INSERT INTO public.ovon_memories VALUES ('582c37da248a05386f4f7f32f0dbed7b', 'ce597ac46d430f1688eae3f70b02182d', '04f8996da763b7a969b1028ee3007569', '24f57581408a17e56e36604bb0f130ed', 'episode', '2ebd61d34a08bb6c12f672d9b6e39783', 1798281226.4431262, 'Prefers large print.', '{"did": [], "answer": ""}', '', NULL);
INSERT INTO public.ovon_messages VALUES (1, 'd382cebdd9ca9a88e7df393f8c7eda67', '', 'key:network', 'Polly', 'Polly', 'conv:20a46fa94c9c6c2c3973139a4fce37b9', 'key:network', 'For later', 'waiting', '', 1, 1798281227.5529747, 0);
INSERT INTO public.ovon_messages VALUES (2, '1a78f82befe45f6d606a925f95051cfc', '651af56b315a70d06a03ed832df11a87', 'key:operator', 'Hub', 'Polly', 'conv:b9dad08cd0209077916da76b1a0e9e23', 'key:operator', 'hi', 'answered', 'You said: hi', 1, 1798281228.446283, 1798281228.4668252);
INSERT INTO public.ovon_overrides VALUES ('providers_off', 'moonshot');
INSERT INTO public.ovon_passages VALUES ('default', 0, '4228aeb07c410ffc9d15b458bf7c2bf8', NULL, 'Overdue books cost twenty cents daily.', 'bd61a18123e8a024238b704c8aaa9ed9');
INSERT INTO public.ovon_peers VALUES ('Polly', 'http://127.0.0.1:10002/', 'key:network', 'secret-of-network', '1.1.1', '{"identification":{"speakerUri":"http://127.0.0.1:10002/","serviceUrl":"http://127.0.0.1:10002/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}', '', 0, 10, 120, 1798281228.320802, 1798281233.3018785, 0, 0);
INSERT INTO public.ovon_replies VALUES ('2c84ee3d01bb691d1b88e09f0408a224', 'c2b45173f41ee2d14ce1ba14a7af6ba5', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:78fa0e1b9ade8098a6e3c494ffb3b21d","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.121+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('2c84ee3d01bb691d1b88e09f0408a224', '7f3b7dfb1f68267f45fb9cfdcaa4c36b', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:afc647a90abfffeb5500d14176010485","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.142+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"2"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('1a5f1ca68063b67cc9e8831afc502965', '9450eb6da92ed3f8e7b70db625cada7a', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1527a20574f2601b7e30c25b4676c010","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.176+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('bdb7f79a19378286d3e25d1f8c3e9c71', 'e102c37500db495d5a5c797bfb29a0ed', '{"events":[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1527a20574f2601b7e30c25b4676c010","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:45.176+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]},"floor":{"mimeType":"application/json","tokens":[{"value":{"from":"urn:ovon:speaker:user","name":"user","eventType":"utterance","id":"de:21ca7b7e917815fcd503ddd03bd65a72"}},{"value":{"from":"local:Ledger","name":"Ledger","eventType":"utterance","id":"de:1527a20574f2601b7e30c25b4676c010"}}]}}}}}],"conversants":[{"identification":{"speakerUri":"local:Floor","serviceUrl":"https://local.invalid/Floor","conversationalName":"Floor","organization":"Floor","synopsis":"Holds one conversation among several assistants.","role":"Floor manager"}},{"identification":{"speakerUri":"local:Ledger","serviceUrl":"https://local.invalid/Ledger","conversationalName":"Ledger","organization":"Ledger","synopsis":"Writes down each message, slowly enough that overlapping turns would lose some.","role":"Assistant"}},{"identification":{"speakerUri":"urn:ovon:speaker:user","serviceUrl":"urn:ovon:speaker:user","conversationalName":"user","organization":"user","role":"User","synopsis":"A person."}}],"assignedFloorRoles":{"owner":["urn:ovon:speaker:user"]},"floorGranted":["local:Floor","local:Ledger","urn:ovon:speaker:user"]}');
INSERT INTO public.ovon_replies VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', '475d3996cb5e1063850e78db746cf9ec', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:f5557aa258eb257f543bde9b20c3be62","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.368+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 3? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"962e29284fb60634e62974d928a9d2a3"}}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', '771302cafb4de1cc650c838a873d4a54', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:973aaef1249ae467933d82e753168329","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.420+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Your overdue fee is paid."}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', '4b859c88fd59aea14f31343eeb0484bc', '[]');
INSERT INTO public.ovon_replies VALUES ('78fd1065e4443e624be86d26c3a6ec22', '44c501f3b854e48d0c439a1f09d20861', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:031b2020a768d80fc84b8a17efb522ef","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.486+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 5? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"90c75c57ee426b89f2730b9d598f5781"}}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('67118dca77297a2c61d675e8d8cdc1c0', '4b7eb82c3acb200420790c8536a6a885', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d67497f8811bcf7ca0524ad861eb0a92","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:46.529+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Please give the guests."}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 'ce4bcf042574717679273c0c0b9ea367', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:971598d7f79989b57a5a3d5a855c6420","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:46.548+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Never call +15550100123 again? This cannot be undone. (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"66f7a51837ee9215edfa172cfb237d2b"}}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 'a80b1ef38f6898cf69ccb790e5a4c0f8', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:c84a15838f9883ea9f3a8e43620fe996","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:46.570+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"+15550100123 will not be called again."}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('d1650f15a6ac237b89c90f52026a1631', 'b484d1fd771469f293c1fed9a89840da', '[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10002/","serviceUrl":"http://127.0.0.1:10002/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}],"discoveryManifests":[]}}]');
INSERT INTO public.ovon_replies VALUES ('e781bab5311d6291c96dfd74b792281d', '9263a5a5a81149905c516343bf7e02f5', '[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10002/","serviceUrl":"http://127.0.0.1:10002/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}],"discoveryManifests":[]}}]');
INSERT INTO public.ovon_replies VALUES ('a12342da7cff4dd5dfb2db9839f2c758', 'e126b1bf6304a8081b51314fd183fc8f', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:542b75cf0243a4462a9e4399ba34360f","speakerUri":"http://127.0.0.1:10002/","span":{"startTime":"2026-12-26T10:33:48.461+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('a12342da7cff4dd5dfb2db9839f2c758', '7b4d62553560f9f76d26ae11f6c3c112', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:542b75cf0243a4462a9e4399ba34360f","speakerUri":"http://127.0.0.1:10002/","span":{"startTime":"2026-12-26T10:33:48.461+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('651af56b315a70d06a03ed832df11a87', 'a30a3717b7bbdf63cf9c6f032bc8d064', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:f190d4bd77e0dec377dc16000e31fbfa","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:48.473+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('651af56b315a70d06a03ed832df11a87', '9742f4e71d3fd79728bebe172f565f5c', '[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:f190d4bd77e0dec377dc16000e31fbfa","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:48.473+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('d1f0f5acc8acca3a2e908e6fbb44faf2', 'f0bb53ea673183466d58034b404d1614', '[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10002/","serviceUrl":"http://127.0.0.1:10002/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}],"score":0.614}],"discoveryManifests":[]}},{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:aab996fc48d8a8881f2fa491572382bf","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:48.602+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}]');
INSERT INTO public.ovon_replies VALUES ('d1f0f5acc8acca3a2e908e6fbb44faf2', 'c0615e29e88ef84819edf534ee96d55e', '[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10002/","serviceUrl":"http://127.0.0.1:10002/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}],"score":0.614}],"discoveryManifests":[]}},{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:aab996fc48d8a8881f2fa491572382bf","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:48.602+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}]');
INSERT INTO public.ovon_selections VALUES ('Assistant', 'released-parrot', '');
INSERT INTO public.ovon_shelves VALUES ('default', 'b62d0e5f8153b281', 1);
INSERT INTO public.ovon_slips VALUES ('541ed8a39ac3cb1ea5a3f1c9c6a37dcc', '', 'true', 0);
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 0, '{"kind":"ModelCall","turn":1,"at":1798281226.36172,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 1, '{"kind":"Plan","turn":1,"at":1798281226.3617475,"items":["Pay"]}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 2, '{"kind":"ModelCall","turn":1,"at":1798281226.3649998,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 3, '{"kind":"Thought","turn":1,"at":1798281226.3650112,"text":"It is due."}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 4, '{"kind":"Action","turn":1,"at":1798281226.3650668,"tool":"pay","arguments":{"euros":3},"id":"09d36115c"}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 5, '{"kind":"Observation","turn":1,"at":1798281226.36692,"tool":"pay","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"09d36115c"}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 6, '{"kind":"Confirmation","turn":2,"at":1798281226.4155831,"answer":"yes","id":"962e29284fb60634e62974d928a9d2a3"}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 7, '{"kind":"Action","turn":2,"at":1798281226.4167998,"tool":"pay","arguments":{"euros":3},"id":"962e29284fb60634e62974d928a9d2a3"}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 8, '{"kind":"Observation","turn":2,"at":1798281226.4180527,"tool":"pay","text":"Paid 3 euros.","status":"ok","seconds":0.0,"id":"962e29284fb60634e62974d928a9d2a3"}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 9, '{"kind":"ModelCall","turn":2,"at":1798281226.4193575,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 10, '{"kind":"Plan","turn":2,"at":1798281226.4193878,"items":["Tell"]}');
INSERT INTO public.ovon_steps VALUES ('2ebd61d34a08bb6c12f672d9b6e39783', 11, '{"kind":"ModelCall","turn":2,"at":1798281226.4208782,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO public.ovon_steps VALUES ('78fd1065e4443e624be86d26c3a6ec22', 0, '{"kind":"ModelCall","turn":1,"at":1798281226.4825377,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO public.ovon_steps VALUES ('78fd1065e4443e624be86d26c3a6ec22', 1, '{"kind":"Action","turn":1,"at":1798281226.4825757,"tool":"pay","arguments":{"euros":5},"id":"1d984a388"}');
INSERT INTO public.ovon_steps VALUES ('78fd1065e4443e624be86d26c3a6ec22', 2, '{"kind":"Observation","turn":1,"at":1798281226.4848557,"tool":"pay","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"1d984a388"}');
INSERT INTO public.ovon_steps VALUES ('67118dca77297a2c61d675e8d8cdc1c0', 0, '{"kind":"ModelCall","turn":1,"at":1798281226.5216281,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO public.ovon_steps VALUES ('67118dca77297a2c61d675e8d8cdc1c0', 1, '{"kind":"Action","turn":1,"at":1798281226.5216625,"tool":"book","arguments":{"name":"Ann"},"id":"59a6421f3"}');
INSERT INTO public.ovon_steps VALUES ('67118dca77297a2c61d675e8d8cdc1c0', 2, '{"kind":"Observation","turn":1,"at":1798281226.52466,"tool":"book","text":"Please give the guests.","status":"ok","seconds":0.001,"id":"59a6421f3"}');
INSERT INTO public.ovon_steps VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 0, '{"kind":"Action","turn":1,"at":1798281226.5456326,"tool":"do_not_call","arguments":{"phone_number":"+15550100123"},"id":"116e16071"}');
INSERT INTO public.ovon_steps VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 1, '{"kind":"Observation","turn":1,"at":1798281226.5468965,"tool":"do_not_call","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"116e16071"}');
INSERT INTO public.ovon_steps VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 2, '{"kind":"Confirmation","turn":2,"at":1798281226.5551064,"answer":"yes","id":"66f7a51837ee9215edfa172cfb237d2b"}');
INSERT INTO public.ovon_steps VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 3, '{"kind":"Action","turn":2,"at":1798281226.5572112,"tool":"do_not_call","arguments":{"phone_number":"+15550100123"},"id":"66f7a51837ee9215edfa172cfb237d2b"}');
INSERT INTO public.ovon_steps VALUES ('3d874b5525fde455d4b025bd1e2a4b19', 4, '{"kind":"Observation","turn":2,"at":1798281226.5692134,"tool":"do_not_call","text":"+15550100123 will not be called again.","status":"ok","seconds":0.009,"id":"66f7a51837ee9215edfa172cfb237d2b"}');
INSERT INTO public.ovon_steps VALUES ('651af56b315a70d06a03ed832df11a87', 0, '{"kind":"Thought","turn":1,"at":1798281228.4296315,"text":"Splitting: @Polly: hi"}');
INSERT INTO public.ovon_steps VALUES ('651af56b315a70d06a03ed832df11a87', 1, '{"kind":"Plan","turn":1,"at":1798281228.4361088,"items":["Polly: hi"]}');
INSERT INTO public.ovon_steps VALUES ('651af56b315a70d06a03ed832df11a87', 2, '{"kind":"Action","turn":1,"at":1798281228.4360957,"tool":"send_agent_message","arguments":{"to":"Polly","message":"hi"},"id":"edd8f92be38d134220706e98ddd0e816"}');
INSERT INTO public.ovon_steps VALUES ('651af56b315a70d06a03ed832df11a87', 3, '{"kind":"Observation","turn":1,"at":1798281228.4718215,"tool":"send_agent_message","text":"You said: hi","status":"ok","seconds":0.028,"id":"edd8f92be38d134220706e98ddd0e816"}');
INSERT INTO public.ovon_tasks VALUES (1, 'a8dc81228697453ef2e3f83b20151aec', '651af56b315a70d06a03ed832df11a87', 'ovon:hub', 'key:operator', 'task:a8dc81228697453ef2e3f83b20151aec', 'key:operator', 'user', 'swarm: @Polly: hi', 'done', 'Polly: You said: hi', '', '', 0, 1, 0, 0, 1798281228.3441596, 1798281228.4143958, 1798281228.4794767);
INSERT INTO public.ovon_tasks VALUES (2, '19699e0e851811bada39e852e9f7814f', 'd1f0f5acc8acca3a2e908e6fbb44faf2', 'ovon:hub', 'key:operator', 'task:19699e0e851811bada39e852e9f7814f', 'key:operator', 'user', 'Who repeats things?', 'done', 'I recommend Polly.', '', 'delivered', 0, 1, 0, 0, 1798281228.5532715, 1798281228.5914278, 1798281228.6205845);
INSERT INTO public.ovon_tips VALUES (1, 'd3833ca6660d1c44d1902316487dad9a', 'Count the days before working out a fee.', 'approved', 1, 1798281228.32294);
INSERT INTO public.ovon_vectors VALUES ('bd61a18123e8a024238b704c8aaa9ed9', 'a572eaec4f17741862341a4da6953d4a', '\x5562053d0000000000000000000000005562853d556205bd5562053d556205bd5562053d5562053d5562053d00000000556205bd556285bd5562053d0000000000000000556205bd5562853d5562053d556205bd5562053d556205bd5562053d5562053d556205bd556205bd5562053d5562053d000000005562053d556205bd0000000000000000556205bd5562853d5562053d5562053d000000005562853d556205bd556205bd556205bd556285bd000000005562053d556205bd000000005562053d5562053d8013c8bd556205bd5562053d00000000556285bd0000000000000000000000005562053d5562053d556205bd556285bd00000000000000005562853d5562853d000000005562053d556205bd5562053d000000000000000000000000556285bd00000000000000005562053d556205bd5562053d5562053d556205bd5562853d556285bd000000005562053d000000005562053d5562853d5562853d000000000000000000000000556205bd000000005562053d5562853d5562853d000000005562053d000000005562853d556285bd8013c83d5562853d0000000000000000556285bd5562053d5562053d5562053d556205bd5562053d556205bd000000005562053d00000000000000008013c8bd5562053d5562853d000000005562053d5562853d5562053d000000005562053d5562053d556285bd00000000000000005562853d8013c83d5562053d8013c83d5562053d556205bd000000005562053d5562853d8013c83d00000000556205bd556285bd5562853d5562853d000000000000000000000000556205bd5562053d00000000556205bd0000000000000000556205bd556205bd556205bd000000005562053d00000000556205bd5562853d5562853d000000008013c83d556285bd556285bd5562053d5562053d556205bd000000005562053d000000005562853d00000000556205bd556205bd000000000000000000000000556205bd5562053d556285bd00000000556205bd5562853d5562053d5562053d5562053d00000000556285bd5562853d556205bd556205bd556205bd556205bd5562053d000000008013c83d556285bd556205bd5562053d556285bd00000000000000005562053d5562053d5562853d00000000556205bd00000000556205bd556205bd5562053d556205bd5562053d556285bd556205bd5562053d0000000000000000000000005562053d556205bd556205bd556205bd000000005562853d00000000556205bd5562053d00000000556205bd00000000556205bd5562053d556285bd00000000000000005562053d556205bd556205bd5562853d556205bd5562853d556205bd000000005562053d8013c8bd5562053d0000000000000000000000005562053d5562053d556205bd5562053d000000000000000000000000556205bd5562053d556205bd5562853d5562053d5562053d556205bd000000005562053d556205bd556285bd556285bd556205bd00000000556285bd556205bd000000005562853d5562053d5562053d5562053d000000005562053d00000000556205bd00000000000000005562853d556205bd556205bd556285bd00000000556285bd5562853d556205bd000000005562053d000000005562053d5562853d00000000556205bd000000005562853d5562853d000000005562053d556205bd5562053d00000000000000008013c8bd556205bd556205bd556205bd0000000000000000000000005562053d5562053d00000000556205bd00000000000000005562053d556285bd5562853d5562053d000000005562853d00000000000000005562853d5562053d5562053d000000005562053d000000005562053d5562053d00000000000000005562053d556205bd556205bd556205bd5562053d556205bd000000005562053d5562053d556285bd5562853d00000000000000005562853d000000005562053d556205bd00000000556205bd5562053d5562053d556285bd556285bd556205bd000000005562053d556285bd00000000000000005562053d5562053d00000000000000005562053d000000005562853d8013c83d00000000556285bd556205bd5562053d5562853d5562053d00000000556205bd556205bd00000000556285bd556285bd556205bd5562853d556205bd000000005562053d5562053d000000005562053d556205bd5562853d556205bd000000005562853d5562053d556205bd556205bd000000005562853d8013c83d000000005562053d5562853d5562053d5562053d556285bd00000000556205bd00000000556205bd5562053d556205bd00000000000000005562053d556205bd000000005562053d5562053d5562853d5562053d556205bd5562053d5562053d5562053d5562053d5562053d556285bd556205bd000000005562053d00000000556205bd5562853d5562053d000000008013c83d000000000000000000000000000000005562053d556205bd5562853d556285bd000000005562853d556205bd556205bd000000005562053d000000005562053d5562053d5562053d5562053d556205bd556205bd556285bd8013c8bd556205bd556205bd0000000000000000556205bd8013c8bd00000000556205bd556205bd00000000556205bd5562053d5562853d556285bd000000005562853d5562053d556285bd000000005562853d556205bd556205bd556205bd000000005562853d556285bd000000008013c8bd5562053d5562853d556285bd5562053d556205bd556205bd5562053d5562053d5562853d556285bd5562853d000000005562853d556285bd556205bd5562053d5562853d556285bd556205bd5562053d556205bd5562053d5562053d5562853d0000000000000000556205bd00000000556205bd5562853d556205bd5562853d5562053d5562053d556205bd5562853d5562853d5562853d556205bd556205bd5562853d00000000556205bd556285bd5562853d5562853d556205bd556205bd5562853d5562853d556205bd000000005562053d5562053d5562853d556205bd00000000556205bd00000000556205bd556205bd00000000556205bd556205bd556205bd0000000000000000556205bd556205bd5562053d5562853d00000000556205bd556205bd00000000556205bd00000000556285bd5562053d000000005562853d00000000556205bd5562853d5562053d8013c83d556205bd556285bd5562053d5562053d556205bd556285bd000000005562853d556205bd556205bd8013c8bd00000000556205bd5562053d556285bd00000000');
INSERT INTO public.ovon_version VALUES ('0004');
SELECT pg_catalog.setval('public.ovon_activity_number_seq', 4, true);
SELECT pg_catalog.setval('public.ovon_experiences_number_seq', 1, true);
SELECT pg_catalog.setval('public.ovon_goals_number_seq', 1, true);
SELECT pg_catalog.setval('public.ovon_messages_number_seq', 2, true);
SELECT pg_catalog.setval('public.ovon_tasks_number_seq', 2, true);
SELECT pg_catalog.setval('public.ovon_tips_number_seq', 1, true);
ALTER TABLE ONLY ovon_dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY ovon_dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY ovon_dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY ovon_dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY ovon_dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY ovon_dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY ovon_dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY ovon_dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY ovon_dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY ovon_dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY ovon_dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY ovon_dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY ovon_dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY ovon_dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY ovon_dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY ovon_dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY ovon_dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY ovon_dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.ovon_activity
    ADD CONSTRAINT ovon_activity_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ovon_awaited
    ADD CONSTRAINT ovon_awaited_pkey PRIMARY KEY (token);
ALTER TABLE ONLY public.ovon_conversations
    ADD CONSTRAINT ovon_conversations_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.ovon_documents
    ADD CONSTRAINT ovon_documents_pkey PRIMARY KEY (shelf, key);
ALTER TABLE ONLY public.ovon_endpoints
    ADD CONSTRAINT ovon_endpoints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ovon_experiences
    ADD CONSTRAINT ovon_experiences_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ovon_goals
    ADD CONSTRAINT ovon_goals_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ovon_history
    ADD CONSTRAINT ovon_history_pkey PRIMARY KEY (conversation, "position");
ALTER TABLE ONLY public.ovon_memories
    ADD CONSTRAINT ovon_memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ovon_messages
    ADD CONSTRAINT ovon_messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.ovon_messages
    ADD CONSTRAINT ovon_messages_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ovon_overrides
    ADD CONSTRAINT ovon_overrides_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ovon_passages
    ADD CONSTRAINT ovon_passages_pkey PRIMARY KEY (shelf, "position");
ALTER TABLE ONLY public.ovon_peers
    ADD CONSTRAINT ovon_peers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ovon_peers
    ADD CONSTRAINT ovon_peers_url_key UNIQUE (url);
ALTER TABLE ONLY public.ovon_replies
    ADD CONSTRAINT ovon_replies_pkey PRIMARY KEY (conversation, retry_key);
ALTER TABLE ONLY public.ovon_selections
    ADD CONSTRAINT ovon_selections_pkey PRIMARY KEY (endpoint);
ALTER TABLE ONLY public.ovon_shelves
    ADD CONSTRAINT ovon_shelves_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ovon_slips
    ADD CONSTRAINT ovon_slips_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.ovon_steps
    ADD CONSTRAINT ovon_steps_pkey PRIMARY KEY (conversation, "position");
ALTER TABLE ONLY public.ovon_tasks
    ADD CONSTRAINT ovon_tasks_id_key UNIQUE (id);
ALTER TABLE ONLY public.ovon_tasks
    ADD CONSTRAINT ovon_tasks_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ovon_tips
    ADD CONSTRAINT ovon_tips_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.ovon_tips
    ADD CONSTRAINT ovon_tips_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ovon_vectors
    ADD CONSTRAINT ovon_vectors_pkey PRIMARY KEY (digest, model);
ALTER TABLE ONLY public.ovon_version
    ADD CONSTRAINT ovon_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ovon_workers
    ADD CONSTRAINT ovon_workers_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON ovon_dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON ovon_dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON ovon_dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON ovon_dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON ovon_dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON ovon_dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON ovon_dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON ovon_dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON ovon_dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON ovon_dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON ovon_dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON ovon_dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON ovon_dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON ovon_dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON ovon_dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON ovon_dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON ovon_dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON ovon_dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON ovon_dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON ovon_dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON ovon_dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON ovon_dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON ovon_dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON ovon_dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON ovon_dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON ovon_dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON ovon_dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON ovon_dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON ovon_dbos.workflow_status USING btree (created_at);
CREATE INDEX ix_ovon_activity_at ON public.ovon_activity USING btree (at);
CREATE INDEX ix_ovon_conversations_active_at ON public.ovon_conversations USING btree (active_at);
CREATE INDEX ix_ovon_documents_digest ON public.ovon_documents USING btree (digest);
CREATE INDEX ix_ovon_experiences_at ON public.ovon_experiences USING btree (at);
CREATE INDEX ix_ovon_experiences_distilled_at ON public.ovon_experiences USING btree (distilled_at);
CREATE INDEX ix_ovon_experiences_origin ON public.ovon_experiences USING btree (origin);
CREATE INDEX ix_ovon_memories_person ON public.ovon_memories USING btree (caller, speaker, endpoint, kind, at);
CREATE INDEX ix_ovon_messages_at ON public.ovon_messages USING btree (at);
CREATE INDEX ix_ovon_messages_origin ON public.ovon_messages USING btree (origin);
CREATE INDEX ix_ovon_messages_status ON public.ovon_messages USING btree (status, recipient);
CREATE INDEX ix_ovon_passages_digest ON public.ovon_passages USING btree (digest);
CREATE INDEX ix_ovon_slips_origin ON public.ovon_slips USING btree (origin);
CREATE INDEX ix_ovon_slips_until ON public.ovon_slips USING btree (until);
CREATE INDEX ix_ovon_tasks_delivery ON public.ovon_tasks USING btree (delivery);
CREATE INDEX ix_ovon_tasks_ended_at ON public.ovon_tasks USING btree (ended_at);
CREATE INDEX ix_ovon_tasks_origin ON public.ovon_tasks USING btree (origin);
CREATE INDEX ix_ovon_tasks_status ON public.ovon_tasks USING btree (status, endpoint);
CREATE INDEX ix_ovon_tips_status ON public.ovon_tips USING btree (status);
ALTER TABLE ONLY ovon_dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES ovon_dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY ovon_dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES ovon_dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY ovon_dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES ovon_dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY ovon_dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES ovon_dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.ovon_documents
    ADD CONSTRAINT ovon_documents_shelf_fkey FOREIGN KEY (shelf) REFERENCES public.ovon_shelves(name);
ALTER TABLE ONLY public.ovon_history
    ADD CONSTRAINT ovon_history_conversation_fkey FOREIGN KEY (conversation) REFERENCES public.ovon_conversations(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.ovon_passages
    ADD CONSTRAINT ovon_passages_shelf_fkey FOREIGN KEY (shelf) REFERENCES public.ovon_shelves(name);
ALTER TABLE ONLY public.ovon_replies
    ADD CONSTRAINT ovon_replies_conversation_fkey FOREIGN KEY (conversation) REFERENCES public.ovon_conversations(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.ovon_steps
    ADD CONSTRAINT ovon_steps_conversation_fkey FOREIGN KEY (conversation) REFERENCES public.ovon_conversations(key) ON DELETE CASCADE;
