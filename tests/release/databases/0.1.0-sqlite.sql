BEGIN TRANSACTION;
CREATE TABLE ovon_activity (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	text TEXT DEFAULT '' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL
);
INSERT INTO "ovon_activity" VALUES(1,'Polly was registered by network',1.7982812217457015514e+09);
INSERT INTO "ovon_activity" VALUES(2,'Polly''s loop is off',1.79828122177127957344e+09);
INSERT INTO "ovon_activity" VALUES(3,'Polly was given a goal',1.79828122178011512756e+09);
INSERT INTO "ovon_activity" VALUES(4,'OVON_PROVIDERS_OFF was set to ''moonshot''',1.79828122284530878072e+09);
CREATE TABLE ovon_awaited (
	token VARCHAR(32) NOT NULL, 
	secret TEXT DEFAULT '' NOT NULL, 
	result TEXT DEFAULT '' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (token)
);
INSERT INTO "ovon_awaited" VALUES('96383af2736ba6b5113ccdedaaba3cbd','f6188fa8e8975e563e6473881e6bc2951da8186595880c6872ad38f0c91b5a40','{"id":"7eca8da7f922bf8f70e760373f1bc11b","status":"done","objective":"Who repeats things?","result":"I recommend Polly.","asks":false,"callback":null}',1.7982812227771885395e+09);
CREATE TABLE ovon_conversations (
	"key" VARCHAR(32) NOT NULL, 
	endpoint TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	label TEXT NOT NULL, 
	state TEXT DEFAULT '{}' NOT NULL, 
	standing TEXT DEFAULT '{}' NOT NULL, 
	turn_count INTEGER DEFAULT '0' NOT NULL, 
	entry_count INTEGER DEFAULT '0' NOT NULL, 
	active_at DOUBLE NOT NULL, 
	holder VARCHAR(32), 
	held_until DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "ovon_conversations" VALUES('6477342a48b5493ef6a8a885d8b66ecd','Ledger','anonymous','conv:dca611b7d383b35db50a2b47f63cd582','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828121892139410975e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('2c84ee3d01bb691d1b88e09f0408a224','Ledger','anonymous','ledger','{"notes":["Gr\u00fc\u00dfe, \u4e16\u754c","second"]}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":[],"notes":{}}',2,4,1.79828121893421864511e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('a73c45b52e8af41289d19554dbd4a65f','Ledger','anonymous','conv:bf2e7e176e5f34269564267fd758b3f4','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828121893048477166e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('44d1366d3c58ded210d6ac1071f9b825','Floor','anonymous','conv:67f047c29e64c0276b7446f8c335fce0','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{"floor":{"guests":[],"away":{},"resting":{},"met":{}}}}',1,0,1.79828121894114494319e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71','Floor','anonymous','floor','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"floor":{"guests":[],"away":{},"resting":{},"met":{},"seats":[{"uri":"local:Ledger","name":"Ledger","url":"https://local.invalid/Ledger","about":{"organization":"Ledger","synopsis":"Writes down each message, slowly enough that overlapping turns would lose some.","role":"Assistant"},"key":"local:Ledger","roles":[],"granted":true,"ovon":false,"guest":false},{"uri":"urn:ovon:speaker:user","name":"user","url":"urn:ovon:speaker:user","about":{"organization":"user","role":"User","synopsis":"A person."},"key":"","roles":["owner"],"granted":true,"ovon":false,"guest":false}]},"salt":"8dff1d024107bb76ba884d7bc433da33"}}',1,2,1.79828121897654581067e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('da36de0325100145b1742c1c3c2ea390','Ledger','via:anonymous','conv:72051bab1b371043dc05abb9ed65a18b','{"notes":["on the floor"]}','{"presence":"speaking","inviter":"local:Floor","invited":[],"alone_with":[],"notes":{}}',2,3,1.79828121895008039479e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('9d51cde78e5c2b0dedf30e6dfbf19141','Librarian','key:alice','conv:ccbf89598ceb9926076c30c5d244e800','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.7982812210572369099e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','Librarian','key:alice','paid','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{}}}',3,5,1.79828122140801358224e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('16f2d5d289637cf82276e0b66120ae60','Librarian','anonymous','conv:fe999a4aa8e0b4bb83fafd64ab4d7eae','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828122141413211817e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('78fd1065e4443e624be86d26c3a6ec22','Librarian','anonymous','asked','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{"[\"anonymous\", \"user\"]":{"id":"681b4b9131095e727bc5acac2f09cad0","tool":"pay pay ","arguments":{"euros":5},"relayed":null,"turn":1,"step":3,"until":1798284821.426069}}}}',1,2,1.79828122142646813393e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('a9b7a22005e19442c42579476870d41f','Librarian','anonymous','conv:2630693ad6f54375e8d14c1f43c99f79','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828122143187141418e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('67118dca77297a2c61d675e8d8cdc1c0','Librarian','anonymous','form','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"forms":{"[\"anonymous\", \"user\"]":{"form":"book book ","values":{"name":"Ann"},"skipped":[],"whispered":[],"asking":"guests","question":"Please give the guests."}}}}',1,2,1.79828122144724035264e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('c12368296d28620377555c9b6fa9aeee','Telephonist','key:operator','conv:819bead579b4b850eedd7ecb9d6065da','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828122145268845554e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('3d874b5525fde455d4b025bd1e2a4b19','Telephonist','key:operator','ban','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{}}}',2,4,1.7982812214610793591e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('e996c340730b839819c556f8d6c47949','Polly','key:network','conv:87875056355318fad4638b8e19f23615','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828122171943640709e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('24a367648854602deea0fe34b8e1fbf0','Polly','key:network','conv:e54b4037067629afded2003d647a1d48','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79828122173775124554e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('651af56b315a70d06a03ed832df11a87','ovon:hub','key:operator','task:a8dc81228697453ef2e3f83b20151aec','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{}}',1,2,1.79828122274705696102e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('fa6daf55d5ee23d0b83b95dfcd78faae','Polly','key:network','conv:1c82d5936511c9b3e4223855c5caacf6','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["Hub","Hub"],"notes":{}}',1,2,1.79828122274018907542e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('f11d632595d5facc5e6e1875da6f17d7','ovon:hub','key:operator','task:7eca8da7f922bf8f70e760373f1bc11b','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{}}',1,2,1.79828122282052350043e+09,NULL,0.0);
CREATE TABLE ovon_documents (
	shelf TEXT NOT NULL, 
	"key" VARCHAR(32) NOT NULL, 
	origin TEXT NOT NULL, 
	name TEXT NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	start INTEGER NOT NULL, 
	stop INTEGER NOT NULL, 
	added_at DOUBLE NOT NULL, 
	PRIMARY KEY (shelf, "key"), 
	FOREIGN KEY(shelf) REFERENCES ovon_shelves (name)
);
INSERT INTO "ovon_documents" VALUES('default','4228aeb07c410ffc9d15b458bf7c2bf8','Rules','Rules','5543762630b2ba346411d2a9d349b8d1',0,1,1.79828122013327932355e+09);
CREATE TABLE ovon_endpoints (
	id TEXT NOT NULL, 
	default_name TEXT DEFAULT '' NOT NULL, 
	choices TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "ovon_endpoints" VALUES('Polly','Polly','{"released-parrot": "Polly"}');
CREATE TABLE ovon_experiences (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	origin VARCHAR(32) NOT NULL, 
	assistant TEXT DEFAULT '' NOT NULL, 
	goal TEXT DEFAULT '' NOT NULL, 
	steps TEXT DEFAULT '' NOT NULL, 
	outcome TEXT DEFAULT '' NOT NULL, 
	reflection TEXT DEFAULT '' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	distilled_at DOUBLE DEFAULT '0' NOT NULL
);
INSERT INTO "ovon_experiences" VALUES(1,'','Polly','Pay','[]','success','Count the days before working out a fee.',1.79828122181107020374e+09,1.79828122265153312686e+09);
CREATE TABLE ovon_goals (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assistant TEXT DEFAULT '' NOT NULL, 
	conversation_id TEXT DEFAULT '' NOT NULL, 
	text TEXT DEFAULT '' NOT NULL, 
	reply TEXT DEFAULT '' NOT NULL, 
	worked_at DOUBLE DEFAULT '0' NOT NULL
);
INSERT INTO "ovon_goals" VALUES(1,'Polly','10371ec3b2fedb1f54f19a181cdd5bb9','Keep the shelves tidy','',0.0);
CREATE TABLE ovon_history (
	conversation VARCHAR(32) NOT NULL, 
	position INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (conversation, position), 
	FOREIGN KEY(conversation) REFERENCES ovon_conversations ("key") ON DELETE CASCADE
);
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1","speakerUri":"tag:example.com,2026:user","span":{"startTime":"2026-03-04T10:15:06Z"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Grüße, 世界"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e8da8fc7c091d170b4b264d999a7471b","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.925+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',2,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Ledger","serviceUrl":"local:Ledger"},"parameters":{"dialogEvent":{"id":"de:9a332536c8d47f343c1c9d8722e4e60d","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:38.930+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"second"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',3,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:395538e20d5b01fd2073c5416d796e33","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.933+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"2"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('da36de0325100145b1742c1c3c2ea390',0,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:86d066ba0a59fcffaf90e17c95795077","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.944+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Hello, I''m Ledger. How can I help?"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('da36de0325100145b1742c1c3c2ea390',1,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d4de62d3b8fd0a8c0245447a80721606","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:38.941+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"on the floor"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('da36de0325100145b1742c1c3c2ea390',2,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:c59724176409e9b179acb686ab8c5b00","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.949+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Floor","serviceUrl":"local:Floor"},"parameters":{"dialogEvent":{"id":"de:d4de62d3b8fd0a8c0245447a80721606","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:38.941+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"on the floor"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:c59724176409e9b179acb686ab8c5b00","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.949+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:03a572d435e68a9eb1324d8491ccd3c3","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.057+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Pay my overdue fee"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:14453e9deeb47f63ec9d2801d4f838bb","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.364+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 3? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"aeedd88752c74ec9779b6d01592099af"}}]}}}}},"steps":[0,6],"asker":"[\"key:alice\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',2,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:d291d92a0ed165864530696f22a02efb","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.366+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"yes"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',3,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:6d40a3c8964931cc58f7ba3209504ebf","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.402+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Your overdue fee is paid."}]}}}}},"steps":[6,12],"asker":"[\"key:alice\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',4,'{"turn":3,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian","private":true},"parameters":{"dialogEvent":{"id":"de:b8ba19ee10d2dd0fe2c7c38ca392d11f","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.405+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Prefers large print."}]}}}}}}');
INSERT INTO "ovon_history" VALUES('78fd1065e4443e624be86d26c3a6ec22',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:708bf640737a1f88cde74617bb29c7b6","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.414+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Pay"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('78fd1065e4443e624be86d26c3a6ec22',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:818ac971be6fc87e98deb954d7069c1f","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.426+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 5? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"681b4b9131095e727bc5acac2f09cad0"}}]}}}}},"steps":[0,3],"asker":"[\"anonymous\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('67118dca77297a2c61d675e8d8cdc1c0',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:fa0bfc9454f7e2c9055a540cb4725863","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.432+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Book"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('67118dca77297a2c61d675e8d8cdc1c0',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:4e286d24e8611c7c9140491f83b1dd92","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.447+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Please give the guests."}]}}}}},"steps":[0,3],"asker":"[\"anonymous\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Telephonist","serviceUrl":"local:Telephonist"},"parameters":{"dialogEvent":{"id":"de:9a597fc02b2c35908553c3d3b445087a","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.453+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"ban"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d4d0fe5def5779b6cb1ea14804e6dfb4","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:41.455+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Never call +15550100123 again? This cannot be undone. (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"2b914bd0b87fb1140b8c1cded73f2458"}}]}}}}},"steps":[0,2],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',2,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Telephonist","serviceUrl":"local:Telephonist"},"parameters":{"dialogEvent":{"id":"de:8b3a4924664c5c34b295634335478eaa","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:41.456+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"yes"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',3,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:6d19c3ad49ff91419f7daf5af5bb901b","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:41.460+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"+15550100123 will not be called again."}]}}}}},"steps":[2,5],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('fa6daf55d5ee23d0b83b95dfcd78faae',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"http://127.0.0.1:10000/","serviceUrl":"http://127.0.0.1:10000/"},"parameters":{"dialogEvent":{"id":"de:2d821de5eb3ef3eed23c92c260990276","speakerUri":"urn:ovon:speaker:Hub","span":{"startTime":"2026-12-26T10:33:42.735+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"hi"}]},"delegation":{"mimeType":"application/json","tokens":[{"value":{"by":"assistant"}}]}}}}}}');
INSERT INTO "ovon_history" VALUES('fa6daf55d5ee23d0b83b95dfcd78faae',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:4fe5e78c6b8b664770f3bdce2dd9a54b","speakerUri":"http://127.0.0.1:10000/","span":{"startTime":"2026-12-26T10:33:42.740+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('651af56b315a70d06a03ed832df11a87',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:367fb7bdf8f20bdc710c062b2112c4b0","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:42.722+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"swarm: @Polly: hi"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('651af56b315a70d06a03ed832df11a87',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:a0c7715d5d71f5c5fd3623c6433a9818","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:42.746+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}},"steps":[0,4],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('f11d632595d5facc5e6e1875da6f17d7',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:8e0e303e617345e4207f1db1077a63af","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:33:42.816+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Who repeats things?"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('f11d632595d5facc5e6e1875da6f17d7',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:a48b9f0ce609c52cd6a9f74824040169","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:42.819+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}}');
CREATE TABLE ovon_memories (
	id VARCHAR(32) NOT NULL, 
	caller VARCHAR(32) NOT NULL, 
	speaker VARCHAR(32) NOT NULL, 
	endpoint VARCHAR(32) NOT NULL, 
	kind TEXT NOT NULL, 
	conversation VARCHAR(32) NOT NULL, 
	at DOUBLE NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	model VARCHAR(32) NOT NULL, 
	vector BLOB, 
	PRIMARY KEY (id)
);
INSERT INTO "ovon_memories" VALUES('9fbe4c0756b6ef0cdf5948be048bf285','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','episode','2ebd61d34a08bb6c12f672d9b6e39783',1.79828122136503267287e+09,'Pay my overdue fee','{"did": ["pay {\"euros\":3}, not yet confirmed"], "answer": "Shall I run pay with euros = 3? (yes or no)"}','',NULL);
INSERT INTO "ovon_memories" VALUES('4c51fad2a5af22cb78395be2af9122a9','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','episode','2ebd61d34a08bb6c12f672d9b6e39783',1.79828122140292596814e+09,'yes','{"did": ["pay {\"euros\":3}"], "answer": "Your overdue fee is paid."}','',NULL);
INSERT INTO "ovon_memories" VALUES('8c4abc0cdcf57fadd49f6f2f084c5434','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','experience','2ebd61d34a08bb6c12f672d9b6e39783',1.79828122140436148638e+09,'Pay my overdue fee','{"steps": ["pay {\"euros\":3}"], "outcome": "success", "reflection": "Count the days before working out a fee."}','',NULL);
INSERT INTO "ovon_memories" VALUES('324aff7a635906a374e30b6da96ce63b','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','note','2ebd61d34a08bb6c12f672d9b6e39783',1.79828122140753602978e+09,'Prefers large print.','{}','',NULL);
INSERT INTO "ovon_memories" VALUES('a75a82c33f33bccf54ef7354fa723584','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','episode','2ebd61d34a08bb6c12f672d9b6e39783',1.79828122140845918655e+09,'Prefers large print.','{"did": [], "answer": ""}','',NULL);
CREATE TABLE ovon_messages (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id VARCHAR(32) NOT NULL, 
	origin VARCHAR(32) NOT NULL, 
	owner TEXT DEFAULT '' NOT NULL, 
	sender TEXT DEFAULT '' NOT NULL, 
	recipient TEXT DEFAULT '' NOT NULL, 
	conversation_id TEXT DEFAULT '' NOT NULL, 
	caller TEXT DEFAULT '' NOT NULL, 
	text TEXT DEFAULT '' NOT NULL, 
	status TEXT DEFAULT '' NOT NULL, 
	reply TEXT DEFAULT '' NOT NULL, 
	hops INTEGER DEFAULT '0' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	ended_at DOUBLE DEFAULT '0' NOT NULL, 
	UNIQUE (id)
);
INSERT INTO "ovon_messages" VALUES(1,'88b1157b72978be2cff0d59cb4fb024d','','key:network','Polly','Polly','conv:0e31bc1749809d904e96bc7a4579c5b6','key:network','For later','waiting','',1,1.79828122179271340371e+09,0.0);
INSERT INTO "ovon_messages" VALUES(2,'2d821de5eb3ef3eed23c92c260990276','651af56b315a70d06a03ed832df11a87','key:operator','Hub','Polly','conv:1c82d5936511c9b3e4223855c5caacf6','key:operator','hi','answered','You said: hi',1,1.79828122273272776598e+09,1.79828122274352097511e+09);
CREATE TABLE ovon_overrides (
	name TEXT NOT NULL, 
	value TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "ovon_overrides" VALUES('providers_off','moonshot');
CREATE TABLE ovon_passages (
	shelf TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	document VARCHAR(32), 
	page INTEGER, 
	text TEXT NOT NULL, 
	digest VARCHAR(32), 
	PRIMARY KEY (shelf, position), 
	FOREIGN KEY(shelf) REFERENCES ovon_shelves (name)
);
INSERT INTO "ovon_passages" VALUES('default',0,'4228aeb07c410ffc9d15b458bf7c2bf8',NULL,'Overdue books cost twenty cents daily.','bd61a18123e8a024238b704c8aaa9ed9');
CREATE TABLE ovon_peers (
	name TEXT NOT NULL, 
	url TEXT NOT NULL, 
	owner TEXT DEFAULT '' NOT NULL, 
	"key" TEXT DEFAULT '' NOT NULL, 
	version TEXT DEFAULT '' NOT NULL, 
	manifest TEXT DEFAULT '' NOT NULL, 
	problem TEXT DEFAULT '' NOT NULL, 
	loop_every INTEGER DEFAULT '0' NOT NULL, 
	loop_turns INTEGER DEFAULT '0' NOT NULL, 
	loop_seconds INTEGER DEFAULT '0' NOT NULL, 
	seen_at DOUBLE DEFAULT '0' NOT NULL, 
	check_at DOUBLE DEFAULT '0' NOT NULL, 
	loop_at DOUBLE DEFAULT '0' NOT NULL, 
	busy_until DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (name), 
	UNIQUE (url)
);
INSERT INTO "ovon_peers" VALUES('Polly','http://127.0.0.1:10000/','key:network','secret-of-network','1.1.1','{"identification":{"speakerUri":"http://127.0.0.1:10000/","serviceUrl":"http://127.0.0.1:10000/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}','',0,10,120,1.7982812226414067745e+09,1.79828122763227677347e+09,0.0,0.0);
CREATE TABLE ovon_replies (
	conversation VARCHAR(32) NOT NULL, 
	retry_key VARCHAR(32) NOT NULL, 
	events TEXT NOT NULL, 
	PRIMARY KEY (conversation, retry_key), 
	FOREIGN KEY(conversation) REFERENCES ovon_conversations ("key") ON DELETE CASCADE
);
INSERT INTO "ovon_replies" VALUES('2c84ee3d01bb691d1b88e09f0408a224','c2b45173f41ee2d14ce1ba14a7af6ba5','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e8da8fc7c091d170b4b264d999a7471b","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.925+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('2c84ee3d01bb691d1b88e09f0408a224','e9e8b89656e1d1ec52d050b6c49c3ca8','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:395538e20d5b01fd2073c5416d796e33","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.933+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"2"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('da36de0325100145b1742c1c3c2ea390','cb69345026a7a9c7db8f976842391e43','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:c59724176409e9b179acb686ab8c5b00","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.949+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71','6ee55084eb0a688f76b8e11675905407','{"events":[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:c59724176409e9b179acb686ab8c5b00","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:33:38.949+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]},"floor":{"mimeType":"application/json","tokens":[{"value":{"from":"urn:ovon:speaker:user","name":"user","eventType":"utterance","id":"de:d4de62d3b8fd0a8c0245447a80721606"}},{"value":{"from":"local:Ledger","name":"Ledger","eventType":"utterance","id":"de:c59724176409e9b179acb686ab8c5b00"}}]}}}}}],"conversants":[{"identification":{"speakerUri":"local:Floor","serviceUrl":"https://local.invalid/Floor","conversationalName":"Floor","organization":"Floor","synopsis":"Holds one conversation among several assistants.","role":"Floor manager"}},{"identification":{"speakerUri":"local:Ledger","serviceUrl":"https://local.invalid/Ledger","conversationalName":"Ledger","organization":"Ledger","synopsis":"Writes down each message, slowly enough that overlapping turns would lose some.","role":"Assistant"}},{"identification":{"speakerUri":"urn:ovon:speaker:user","serviceUrl":"urn:ovon:speaker:user","conversationalName":"user","organization":"user","role":"User","synopsis":"A person."}}],"assignedFloorRoles":{"owner":["urn:ovon:speaker:user"]},"floorGranted":["local:Floor","local:Ledger","urn:ovon:speaker:user"]}');
INSERT INTO "ovon_replies" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','db199067fea17e790407602cc75c9d3c','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:14453e9deeb47f63ec9d2801d4f838bb","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.364+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 3? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"aeedd88752c74ec9779b6d01592099af"}}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','782b0cc498e61cc989e4e648ff419db5','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:6d40a3c8964931cc58f7ba3209504ebf","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.402+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Your overdue fee is paid."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','ddbcda0aaa5f502cce8d3cc671ffd2aa','[]');
INSERT INTO "ovon_replies" VALUES('78fd1065e4443e624be86d26c3a6ec22','2b12bac4a0d781b8c7f4c31eb67fd983','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:818ac971be6fc87e98deb954d7069c1f","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.426+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 5? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"681b4b9131095e727bc5acac2f09cad0"}}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('67118dca77297a2c61d675e8d8cdc1c0','d7c377846f847c92f7ebf71aeba889c9','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:4e286d24e8611c7c9140491f83b1dd92","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:33:41.447+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Please give the guests."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('3d874b5525fde455d4b025bd1e2a4b19','638ca66aebe5c2dcb1e5b7009b3e986d','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d4d0fe5def5779b6cb1ea14804e6dfb4","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:41.455+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Never call +15550100123 again? This cannot be undone. (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"2b914bd0b87fb1140b8c1cded73f2458"}}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('3d874b5525fde455d4b025bd1e2a4b19','9b08e8b78ff62a8892ad31dfa11ee49b','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:6d19c3ad49ff91419f7daf5af5bb901b","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:33:41.460+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"+15550100123 will not be called again."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('e996c340730b839819c556f8d6c47949','6c88ebe50c89062bd60530ed2388b9e6','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10000/","serviceUrl":"http://127.0.0.1:10000/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}],"discoveryManifests":[]}}]');
INSERT INTO "ovon_replies" VALUES('24a367648854602deea0fe34b8e1fbf0','da4eed4c759b49cc6a4f813ec6134960','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10000/","serviceUrl":"http://127.0.0.1:10000/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}],"discoveryManifests":[]}}]');
INSERT INTO "ovon_replies" VALUES('fa6daf55d5ee23d0b83b95dfcd78faae','2d05085f86065cba68bcc7bf0d973dba','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:4fe5e78c6b8b664770f3bdce2dd9a54b","speakerUri":"http://127.0.0.1:10000/","span":{"startTime":"2026-12-26T10:33:42.740+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('fa6daf55d5ee23d0b83b95dfcd78faae','33f230d8bd19f2ad87813db313024c89','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:4fe5e78c6b8b664770f3bdce2dd9a54b","speakerUri":"http://127.0.0.1:10000/","span":{"startTime":"2026-12-26T10:33:42.740+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('651af56b315a70d06a03ed832df11a87','a30a3717b7bbdf63cf9c6f032bc8d064','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:a0c7715d5d71f5c5fd3623c6433a9818","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:42.746+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('651af56b315a70d06a03ed832df11a87','16c3571ab1b238cd1050fd0130812465','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:a0c7715d5d71f5c5fd3623c6433a9818","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:42.746+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('f11d632595d5facc5e6e1875da6f17d7','62d2ed36c2749c99ccccdb0d704a123e','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10000/","serviceUrl":"http://127.0.0.1:10000/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}],"score":0.614}],"discoveryManifests":[]}},{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:a48b9f0ce609c52cd6a9f74824040169","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:42.819+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('f11d632595d5facc5e6e1875da6f17d7','d51bcb8ef5008879b3909204f92df6c7','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10000/","serviceUrl":"http://127.0.0.1:10000/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}],"score":0.614}],"discoveryManifests":[]}},{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:a48b9f0ce609c52cd6a9f74824040169","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:33:42.819+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}]');
CREATE TABLE ovon_selections (
	endpoint TEXT NOT NULL, 
	assistant TEXT NOT NULL, 
	problem TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (endpoint)
);
INSERT INTO "ovon_selections" VALUES('Assistant','released-parrot','');
CREATE TABLE ovon_shelves (
	name TEXT NOT NULL, 
	edition VARCHAR(32) NOT NULL, 
	length INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "ovon_shelves" VALUES('default','8e6bb6f5a4ab10e6',1);
CREATE TABLE ovon_slips (
	"key" VARCHAR(32) NOT NULL, 
	origin VARCHAR(32) NOT NULL, 
	value TEXT DEFAULT '' NOT NULL, 
	until DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "ovon_slips" VALUES('541ed8a39ac3cb1ea5a3f1c9c6a37dcc','','true',0.0);
CREATE TABLE ovon_steps (
	conversation VARCHAR(32) NOT NULL, 
	position INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	PRIMARY KEY (conversation, position), 
	FOREIGN KEY(conversation) REFERENCES ovon_conversations ("key") ON DELETE CASCADE
);
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',0,'{"kind":"ModelCall","turn":1,"at":1798281221.3610768,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',1,'{"kind":"Plan","turn":1,"at":1798281221.3614595,"items":["Pay"]}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',2,'{"kind":"ModelCall","turn":1,"at":1798281221.363266,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',3,'{"kind":"Thought","turn":1,"at":1798281221.3632805,"text":"It is due."}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',4,'{"kind":"Action","turn":1,"at":1798281221.3633306,"tool":"pay","arguments":{"euros":3},"id":"d0a6dd7a8"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',5,'{"kind":"Observation","turn":1,"at":1798281221.3638375,"tool":"pay","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"d0a6dd7a8"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',6,'{"kind":"Confirmation","turn":2,"at":1798281221.4002612,"answer":"yes","id":"aeedd88752c74ec9779b6d01592099af"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',7,'{"kind":"Action","turn":2,"at":1798281221.4005277,"tool":"pay","arguments":{"euros":3},"id":"aeedd88752c74ec9779b6d01592099af"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',8,'{"kind":"Observation","turn":2,"at":1798281221.4011874,"tool":"pay","text":"Paid 3 euros.","status":"ok","seconds":0.001,"id":"aeedd88752c74ec9779b6d01592099af"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',9,'{"kind":"ModelCall","turn":2,"at":1798281221.401803,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',10,'{"kind":"Plan","turn":2,"at":1798281221.4018302,"items":["Tell"]}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',11,'{"kind":"ModelCall","turn":2,"at":1798281221.4021041,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('78fd1065e4443e624be86d26c3a6ec22',0,'{"kind":"ModelCall","turn":1,"at":1798281221.4255388,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('78fd1065e4443e624be86d26c3a6ec22',1,'{"kind":"Action","turn":1,"at":1798281221.4255607,"tool":"pay","arguments":{"euros":5},"id":"a67ec3c1b"}');
INSERT INTO "ovon_steps" VALUES('78fd1065e4443e624be86d26c3a6ec22',2,'{"kind":"Observation","turn":1,"at":1798281221.4259686,"tool":"pay","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"a67ec3c1b"}');
INSERT INTO "ovon_steps" VALUES('67118dca77297a2c61d675e8d8cdc1c0',0,'{"kind":"ModelCall","turn":1,"at":1798281221.4450529,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('67118dca77297a2c61d675e8d8cdc1c0',1,'{"kind":"Action","turn":1,"at":1798281221.4450796,"tool":"book","arguments":{"name":"Ann"},"id":"467364127"}');
INSERT INTO "ovon_steps" VALUES('67118dca77297a2c61d675e8d8cdc1c0',2,'{"kind":"Observation","turn":1,"at":1798281221.4466174,"tool":"book","text":"Please give the guests.","status":"ok","seconds":0.001,"id":"467364127"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',0,'{"kind":"Action","turn":1,"at":1798281221.4544437,"tool":"do_not_call","arguments":{"phone_number":"+15550100123"},"id":"a9cefb44c"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',1,'{"kind":"Observation","turn":1,"at":1798281221.45501,"tool":"do_not_call","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"a9cefb44c"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',2,'{"kind":"Confirmation","turn":2,"at":1798281221.457222,"answer":"yes","id":"2b914bd0b87fb1140b8c1cded73f2458"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',3,'{"kind":"Action","turn":2,"at":1798281221.457376,"tool":"do_not_call","arguments":{"phone_number":"+15550100123"},"id":"2b914bd0b87fb1140b8c1cded73f2458"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',4,'{"kind":"Observation","turn":2,"at":1798281221.4606273,"tool":"do_not_call","text":"+15550100123 will not be called again.","status":"ok","seconds":0.003,"id":"2b914bd0b87fb1140b8c1cded73f2458"}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',0,'{"kind":"Thought","turn":1,"at":1798281222.7291665,"text":"Splitting: @Polly: hi"}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',1,'{"kind":"Plan","turn":1,"at":1798281222.7302268,"items":["Polly: hi"]}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',2,'{"kind":"Action","turn":1,"at":1798281222.7302132,"tool":"send_agent_message","arguments":{"to":"Polly","message":"hi"},"id":"4f55666c515c98acd4bb140a438527ac"}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',3,'{"kind":"Observation","turn":1,"at":1798281222.7459047,"tool":"send_agent_message","text":"You said: hi","status":"ok","seconds":0.014,"id":"4f55666c515c98acd4bb140a438527ac"}');
CREATE TABLE ovon_tasks (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id VARCHAR(32) NOT NULL, 
	origin VARCHAR(32) NOT NULL, 
	endpoint TEXT DEFAULT '' NOT NULL, 
	scope TEXT DEFAULT '' NOT NULL, 
	conversation_id TEXT DEFAULT '' NOT NULL, 
	caller TEXT DEFAULT '' NOT NULL, 
	speaker TEXT DEFAULT '' NOT NULL, 
	objective TEXT DEFAULT '' NOT NULL, 
	status TEXT DEFAULT '' NOT NULL, 
	result TEXT DEFAULT '' NOT NULL, 
	route TEXT DEFAULT '' NOT NULL, 
	delivery TEXT DEFAULT '' NOT NULL, 
	hops INTEGER DEFAULT '0' NOT NULL, 
	attempts INTEGER DEFAULT '0' NOT NULL, 
	asks INTEGER DEFAULT '0' NOT NULL, 
	closed INTEGER DEFAULT '0' NOT NULL, 
	created_at DOUBLE DEFAULT '0' NOT NULL, 
	started_at DOUBLE DEFAULT '0' NOT NULL, 
	ended_at DOUBLE DEFAULT '0' NOT NULL, 
	UNIQUE (id)
);
INSERT INTO "ovon_tasks" VALUES(1,'a8dc81228697453ef2e3f83b20151aec','651af56b315a70d06a03ed832df11a87','ovon:hub','key:operator','task:a8dc81228697453ef2e3f83b20151aec','key:operator','user','swarm: @Polly: hi','done','Polly: You said: hi','','',0,1,0,0,1.79828122268638873094e+09,1798281222.72185,1.79828122274993300443e+09);
INSERT INTO "ovon_tasks" VALUES(2,'7eca8da7f922bf8f70e760373f1bc11b','f11d632595d5facc5e6e1875da6f17d7','ovon:hub','key:operator','task:7eca8da7f922bf8f70e760373f1bc11b','key:operator','user','Who repeats things?','done','I recommend Polly.','','delivered',0,1,0,0,1.79828122279143905637e+09,1.79828122281454062464e+09,1.7982812228211362362e+09);
CREATE TABLE ovon_tips (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR(32) NOT NULL, 
	text TEXT DEFAULT '' NOT NULL, 
	status TEXT DEFAULT '' NOT NULL, 
	support INTEGER DEFAULT '0' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	UNIQUE (digest)
);
INSERT INTO "ovon_tips" VALUES(1,'d3833ca6660d1c44d1902316487dad9a','Count the days before working out a fee.','approved',1,1.79828122265680527686e+09);
CREATE TABLE ovon_vectors (
	digest VARCHAR(32) NOT NULL, 
	model VARCHAR(32) NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (digest, model)
);
INSERT INTO "ovon_vectors" VALUES('bd61a18123e8a024238b704c8aaa9ed9','4bf00f04d16326fdbdfd8d543b4c1572',X'5562053D0000000000000000000000005562853D556205BD5562053D556205BD5562053D5562053D5562053D00000000556205BD556285BD5562053D0000000000000000556205BD5562853D5562053D556205BD5562053D556205BD5562053D5562053D556205BD556205BD5562053D5562053D000000005562053D556205BD0000000000000000556205BD5562853D5562053D5562053D000000005562853D556205BD556205BD556205BD556285BD000000005562053D556205BD000000005562053D5562053D8013C8BD556205BD5562053D00000000556285BD0000000000000000000000005562053D5562053D556205BD556285BD00000000000000005562853D5562853D000000005562053D556205BD5562053D000000000000000000000000556285BD00000000000000005562053D556205BD5562053D5562053D556205BD5562853D556285BD000000005562053D000000005562053D5562853D5562853D000000000000000000000000556205BD000000005562053D5562853D5562853D000000005562053D000000005562853D556285BD8013C83D5562853D0000000000000000556285BD5562053D5562053D5562053D556205BD5562053D556205BD000000005562053D00000000000000008013C8BD5562053D5562853D000000005562053D5562853D5562053D000000005562053D5562053D556285BD00000000000000005562853D8013C83D5562053D8013C83D5562053D556205BD000000005562053D5562853D8013C83D00000000556205BD556285BD5562853D5562853D000000000000000000000000556205BD5562053D00000000556205BD0000000000000000556205BD556205BD556205BD000000005562053D00000000556205BD5562853D5562853D000000008013C83D556285BD556285BD5562053D5562053D556205BD000000005562053D000000005562853D00000000556205BD556205BD000000000000000000000000556205BD5562053D556285BD00000000556205BD5562853D5562053D5562053D5562053D00000000556285BD5562853D556205BD556205BD556205BD556205BD5562053D000000008013C83D556285BD556205BD5562053D556285BD00000000000000005562053D5562053D5562853D00000000556205BD00000000556205BD556205BD5562053D556205BD5562053D556285BD556205BD5562053D0000000000000000000000005562053D556205BD556205BD556205BD000000005562853D00000000556205BD5562053D00000000556205BD00000000556205BD5562053D556285BD00000000000000005562053D556205BD556205BD5562853D556205BD5562853D556205BD000000005562053D8013C8BD5562053D0000000000000000000000005562053D5562053D556205BD5562053D000000000000000000000000556205BD5562053D556205BD5562853D5562053D5562053D556205BD000000005562053D556205BD556285BD556285BD556205BD00000000556285BD556205BD000000005562853D5562053D5562053D5562053D000000005562053D00000000556205BD00000000000000005562853D556205BD556205BD556285BD00000000556285BD5562853D556205BD000000005562053D000000005562053D5562853D00000000556205BD000000005562853D5562853D000000005562053D556205BD5562053D00000000000000008013C8BD556205BD556205BD556205BD0000000000000000000000005562053D5562053D00000000556205BD00000000000000005562053D556285BD5562853D5562053D000000005562853D00000000000000005562853D5562053D5562053D000000005562053D000000005562053D5562053D00000000000000005562053D556205BD556205BD556205BD5562053D556205BD000000005562053D5562053D556285BD5562853D00000000000000005562853D000000005562053D556205BD00000000556205BD5562053D5562053D556285BD556285BD556205BD000000005562053D556285BD00000000000000005562053D5562053D00000000000000005562053D000000005562853D8013C83D00000000556285BD556205BD5562053D5562853D5562053D00000000556205BD556205BD00000000556285BD556285BD556205BD5562853D556205BD000000005562053D5562053D000000005562053D556205BD5562853D556205BD000000005562853D5562053D556205BD556205BD000000005562853D8013C83D000000005562053D5562853D5562053D5562053D556285BD00000000556205BD00000000556205BD5562053D556205BD00000000000000005562053D556205BD000000005562053D5562053D5562853D5562053D556205BD5562053D5562053D5562053D5562053D5562053D556285BD556205BD000000005562053D00000000556205BD5562853D5562053D000000008013C83D000000000000000000000000000000005562053D556205BD5562853D556285BD000000005562853D556205BD556205BD000000005562053D000000005562053D5562053D5562053D5562053D556205BD556205BD556285BD8013C8BD556205BD556205BD0000000000000000556205BD8013C8BD00000000556205BD556205BD00000000556205BD5562053D5562853D556285BD000000005562853D5562053D556285BD000000005562853D556205BD556205BD556205BD000000005562853D556285BD000000008013C8BD5562053D5562853D556285BD5562053D556205BD556205BD5562053D5562053D5562853D556285BD5562853D000000005562853D556285BD556205BD5562053D5562853D556285BD556205BD5562053D556205BD5562053D5562053D5562853D0000000000000000556205BD00000000556205BD5562853D556205BD5562853D5562053D5562053D556205BD5562853D5562853D5562853D556205BD556205BD5562853D00000000556205BD556285BD5562853D5562853D556205BD556205BD5562853D5562853D556205BD000000005562053D5562053D5562853D556205BD00000000556205BD00000000556205BD556205BD00000000556205BD556205BD556205BD0000000000000000556205BD556205BD5562053D5562853D00000000556205BD556205BD00000000556205BD00000000556285BD5562053D000000005562853D00000000556205BD5562853D5562053D8013C83D556205BD556285BD5562053D5562053D556205BD556285BD000000005562853D556205BD556205BD8013C8BD00000000556205BD5562053D556285BD00000000');
CREATE TABLE ovon_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ovon_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ovon_version" VALUES('0004');
CREATE TABLE ovon_workers (
	id VARCHAR(32) NOT NULL, 
	seen_at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX ix_ovon_conversations_active_at ON ovon_conversations (active_at);
CREATE INDEX ix_ovon_documents_digest ON ovon_documents (digest);
CREATE INDEX ix_ovon_passages_digest ON ovon_passages (digest);
CREATE INDEX ix_ovon_memories_person ON ovon_memories (caller, speaker, endpoint, kind, at);
CREATE INDEX ix_ovon_tasks_origin ON ovon_tasks (origin);
CREATE INDEX ix_ovon_messages_origin ON ovon_messages (origin);
CREATE INDEX ix_ovon_experiences_origin ON ovon_experiences (origin);
CREATE INDEX ix_ovon_tasks_status ON ovon_tasks (status, endpoint);
CREATE INDEX ix_ovon_tasks_delivery ON ovon_tasks (delivery);
CREATE INDEX ix_ovon_tasks_ended_at ON ovon_tasks (ended_at);
CREATE INDEX ix_ovon_messages_status ON ovon_messages (status, recipient);
CREATE INDEX ix_ovon_messages_at ON ovon_messages (at);
CREATE INDEX ix_ovon_experiences_distilled_at ON ovon_experiences (distilled_at);
CREATE INDEX ix_ovon_experiences_at ON ovon_experiences (at);
CREATE INDEX ix_ovon_tips_status ON ovon_tips (status);
CREATE INDEX ix_ovon_activity_at ON ovon_activity (at);
CREATE INDEX ix_ovon_slips_until ON ovon_slips (until);
CREATE INDEX ix_ovon_slips_origin ON ovon_slips (origin);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ovon_activity',4);
INSERT INTO "sqlite_sequence" VALUES('ovon_goals',1);
INSERT INTO "sqlite_sequence" VALUES('ovon_messages',2);
INSERT INTO "sqlite_sequence" VALUES('ovon_experiences',1);
INSERT INTO "sqlite_sequence" VALUES('ovon_tips',1);
INSERT INTO "sqlite_sequence" VALUES('ovon_tasks',2);
COMMIT;
