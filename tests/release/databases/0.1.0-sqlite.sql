BEGIN TRANSACTION;
CREATE TABLE ovon_activity (
	number INTEGER NOT NULL, 
	text TEXT DEFAULT '' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "ovon_activity" VALUES(1,'Polly was registered by network',1.79827922297473859788e+09);
INSERT INTO "ovon_activity" VALUES(2,'Polly''s loop is off',1.79827922322253274918e+09);
INSERT INTO "ovon_activity" VALUES(3,'Polly was given a goal',1.79827922330136728279e+09);
INSERT INTO "ovon_activity" VALUES(4,'OVON_PROVIDERS_OFF was set to ''moonshot''',1.79827922489277458196e+09);
CREATE TABLE ovon_awaited (
	token VARCHAR(32) NOT NULL, 
	secret TEXT DEFAULT '' NOT NULL, 
	result TEXT DEFAULT '' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (token)
);
INSERT INTO "ovon_awaited" VALUES('1bd0d34bd584e0b6f81bf370516af836','57f6459e4aa19770d9f5dfbf99e5a0846941b5a91578a32958d5f6af50725cc8','{"id":"75b93343f2eda1ec96849cdd37a782b5","status":"done","objective":"Who repeats things?","result":"I recommend Polly.","asks":false,"callback":null}',1.79827922441749691968e+09);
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
INSERT INTO "ovon_conversations" VALUES('04578ce7e87415eba66431003280a01e','Ledger','anonymous','conv:0ae02fa8c797fd0d3fc089cc39a737bc','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827921235200619692e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('2c84ee3d01bb691d1b88e09f0408a224','Ledger','anonymous','ledger','{"notes":["Gr\u00fc\u00dfe, \u4e16\u754c","second"]}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":[],"notes":{}}',2,4,1.79827921239213776591e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('ffb0245a175f4662b7bb1fb2c710401e','Ledger','anonymous','conv:6f4ab20dc7cd37ade81f186225eaebae','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827921238474130625e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('8f6af199eda574a8d9dd04529556d2ba','Floor','anonymous','conv:0a5f4cdefc57bca465289618cb496bb1','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{"floor":{"guests":[],"away":{},"resting":{},"met":{}}}}',1,0,1.7982792124046418667e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71','Floor','anonymous','floor','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"floor":{"guests":[],"away":{},"resting":{},"met":{},"seats":[{"uri":"local:Ledger","name":"Ledger","url":"https://local.invalid/Ledger","about":{"organization":"Ledger","synopsis":"Writes down each message, slowly enough that overlapping turns would lose some.","role":"Assistant"},"key":"local:Ledger","roles":[],"granted":true,"ovon":false,"guest":false},{"uri":"urn:ovon:speaker:user","name":"user","url":"urn:ovon:speaker:user","about":{"organization":"user","role":"User","synopsis":"A person."},"key":"","roles":["owner"],"granted":true,"ovon":false,"guest":false}]},"salt":"6c81b7111d91d8681c6a0d3d83543db0"}}',1,2,1.79827921248521423345e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('c8eee566c40b37cf95dacee8a59617d3','Ledger','via:anonymous','conv:1712639a01e10a8877e10f08d0033ead','{"notes":["on the floor"]}','{"presence":"speaking","inviter":"local:Floor","invited":[],"alone_with":[],"notes":{}}',2,3,1.79827921241995143889e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('2dab107e1c46ea20bd750be518a6baae','Librarian','key:alice','conv:b95a7f272cded340bcfb1d630ad5ab47','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827921795687174799e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','Librarian','key:alice','paid','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{}}}',3,5,1.79827921941002798079e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('e63fd0a5f13f4b9033ef83491c87d774','Librarian','anonymous','conv:9912bdb28c7c646737320373e087a3cd','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827921944339537627e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('78fd1065e4443e624be86d26c3a6ec22','Librarian','anonymous','asked','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{"[\"anonymous\", \"user\"]":{"id":"4c50b6cff1ecf68c51605beb4b6c5a3a","tool":"pay pay ","arguments":{"euros":5},"relayed":null,"turn":1,"step":3,"until":1798282819.4756205}}}}',1,2,1.79827921948931121823e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('ad224b60bc0799d2b4d2792b1cc806f3','Librarian','anonymous','conv:41b8e2d45567eeb5d6ad9bfab46e2b06','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827921951691627501e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('67118dca77297a2c61d675e8d8cdc1c0','Librarian','anonymous','form','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"forms":{"[\"anonymous\", \"user\"]":{"form":"book book ","values":{"name":"Ann"},"skipped":[],"whispered":[],"asking":"guests","question":"Please give the guests."}}}}',1,2,1.79827921959219026561e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('024e02fbab9627328817ff4b1d525afd','Telephonist','key:operator','conv:73263c097aad649c457139eb6722432c','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.7982792196288189888e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('3d874b5525fde455d4b025bd1e2a4b19','Telephonist','key:operator','ban','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{"confirmation":{}}}',2,4,1.79827921969270348545e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('ed9a6a8125e60df42d75ccc0560c1f3a','Polly','key:network','conv:3edc76880ceb2e0a157ae6f7631a3953','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827922283099126818e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('2c9fcc220ecb985bc0198979a3ef7739','Polly','key:network','conv:eda6cfdaf8bbc5fe3c565298e5034872','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user"],"notes":{}}',1,0,1.79827922291496467583e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('651af56b315a70d06a03ed832df11a87','ovon:hub','key:operator','task:a8dc81228697453ef2e3f83b20151aec','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{}}',1,2,1.79827922416277122502e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('95fb676ca4f2df2fb81caca42cbe7027','Polly','key:network','conv:448f9d35e1a6d38ec4690e548782c5e4','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["Hub","Hub"],"notes":{}}',1,2,1.79827922407394361495e+09,NULL,0.0);
INSERT INTO "ovon_conversations" VALUES('4c3743188a27890e9d1e991a9b279ea3','ovon:hub','key:operator','task:75b93343f2eda1ec96849cdd37a782b5','{}','{"presence":"speaking","inviter":null,"invited":[],"alone_with":["user","user"],"notes":{}}',1,2,1.79827922470976257329e+09,NULL,0.0);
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
INSERT INTO "ovon_documents" VALUES('default','4228aeb07c410ffc9d15b458bf7c2bf8','Rules','Rules','5543762630b2ba346411d2a9d349b8d1',0,1,1.79827921494500350954e+09);
CREATE TABLE ovon_endpoints (
	id TEXT NOT NULL, 
	default_name TEXT DEFAULT '' NOT NULL, 
	choices TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "ovon_endpoints" VALUES('Polly','Polly','{"released-parrot": "Polly"}');
CREATE TABLE ovon_experiences (
	number INTEGER NOT NULL, 
	origin VARCHAR(32) NOT NULL, 
	assistant TEXT DEFAULT '' NOT NULL, 
	goal TEXT DEFAULT '' NOT NULL, 
	steps TEXT DEFAULT '' NOT NULL, 
	outcome TEXT DEFAULT '' NOT NULL, 
	reflection TEXT DEFAULT '' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	distilled_at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "ovon_experiences" VALUES(1,'','Polly','Pay','[]','success','Count the days before working out a fee.',1.79827922342110705375e+09,1.7982792235238118172e+09);
CREATE TABLE ovon_goals (
	number INTEGER NOT NULL, 
	assistant TEXT DEFAULT '' NOT NULL, 
	conversation_id TEXT DEFAULT '' NOT NULL, 
	text TEXT DEFAULT '' NOT NULL, 
	reply TEXT DEFAULT '' NOT NULL, 
	worked_at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "ovon_goals" VALUES(1,'Polly','214c245bebac4d9a5e584b1d5f3a249e','Keep the shelves tidy','',0.0);
CREATE TABLE ovon_history (
	conversation VARCHAR(32) NOT NULL, 
	position INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (conversation, position), 
	FOREIGN KEY(conversation) REFERENCES ovon_conversations ("key") ON DELETE CASCADE
);
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1","speakerUri":"tag:example.com,2026:user","span":{"startTime":"2026-03-04T10:15:06Z"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Grüße, 世界"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:34479e29d6e0b5e8042b9218f837f8d7","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.362+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',2,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Ledger","serviceUrl":"local:Ledger"},"parameters":{"dialogEvent":{"id":"de:90b09db65ef8c80409960953693f2d62","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:12.385+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"second"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2c84ee3d01bb691d1b88e09f0408a224',3,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:45d695c9aa87844ede6c4f97e05aef41","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.391+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"2"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('c8eee566c40b37cf95dacee8a59617d3',0,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:b532a47711836a4eec77ddb305d98c91","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.409+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Hello, I''m Ledger. How can I help?"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('c8eee566c40b37cf95dacee8a59617d3',1,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:d1a18e0b211becac12ad17dc701f108b","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:12.405+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"on the floor"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('c8eee566c40b37cf95dacee8a59617d3',2,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:9997995263828d29905d7a5d7360c129","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.418+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Floor","serviceUrl":"local:Floor"},"parameters":{"dialogEvent":{"id":"de:d1a18e0b211becac12ad17dc701f108b","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:12.405+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"on the floor"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:9997995263828d29905d7a5d7360c129","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.418+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:21e2515a229150ea1785209ef772a64f","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:17.957+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Pay my overdue fee"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e65a1270cddb8e3ac2dc71180128d503","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.175+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 3? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"0e1d350474535e8c35ca782763e67dee"}}]}}}}},"steps":[0,6],"asker":"[\"key:alice\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',2,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:a0b360634b9c45932e6a08bcdf7810c0","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:19.186+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"yes"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',3,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:131bdd0258763dce9acddf858a0406d6","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.359+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Your overdue fee is paid."}]}}}}},"steps":[6,12],"asker":"[\"key:alice\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',4,'{"turn":3,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian","private":true},"parameters":{"dialogEvent":{"id":"de:9b3452d61713425bde8660d2f73c865a","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:19.380+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Prefers large print."}]}}}}}}');
INSERT INTO "ovon_history" VALUES('78fd1065e4443e624be86d26c3a6ec22',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:1ac2eb428d0af2d86164216e833a83d7","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:19.443+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Pay"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('78fd1065e4443e624be86d26c3a6ec22',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:b365543d3a65b231f898009261373e29","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.488+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 5? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"4c50b6cff1ecf68c51605beb4b6c5a3a"}}]}}}}},"steps":[0,3],"asker":"[\"anonymous\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('67118dca77297a2c61d675e8d8cdc1c0',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Librarian","serviceUrl":"local:Librarian"},"parameters":{"dialogEvent":{"id":"de:23be4a7fc255c5c72cc730bbf24ae095","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:19.517+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Book"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('67118dca77297a2c61d675e8d8cdc1c0',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:33c1ef50a9e620e5ea14fac2e4a40157","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.584+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Please give the guests."}]}}}}},"steps":[0,3],"asker":"[\"anonymous\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Telephonist","serviceUrl":"local:Telephonist"},"parameters":{"dialogEvent":{"id":"de:3aaae6ac4131ab8782d6e0ade579750c","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:19.629+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"ban"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:ab61a245bf061513f776f7c983799016","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:00:19.655+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Never call +15550100123 again? This cannot be undone. (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"7de296cdbd14a972d4b6ba3716c7cae2"}}]}}}}},"steps":[0,2],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',2,'{"turn":2,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"local:Telephonist","serviceUrl":"local:Telephonist"},"parameters":{"dialogEvent":{"id":"de:2aa338217f66ec7e8357c4e75729fddb","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:19.657+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"yes"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('3d874b5525fde455d4b025bd1e2a4b19',3,'{"turn":2,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:86496166fff0729bcddda19096c9bc07","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:00:19.692+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"+15550100123 will not be called again."}]}}}}},"steps":[2,5],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('95fb676ca4f2df2fb81caca42cbe7027',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","to":{"speakerUri":"http://127.0.0.1:10001/","serviceUrl":"http://127.0.0.1:10001/"},"parameters":{"dialogEvent":{"id":"de:864a0bc12f53e61787c98605e128c843","speakerUri":"urn:ovon:speaker:Hub","span":{"startTime":"2026-12-26T10:00:24.023+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"hi"}]},"delegation":{"mimeType":"application/json","tokens":[{"value":{"by":"assistant"}}]}}}}}}');
INSERT INTO "ovon_history" VALUES('95fb676ca4f2df2fb81caca42cbe7027',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:544912b2deaf32d53ab7f78021740892","speakerUri":"http://127.0.0.1:10001/","span":{"startTime":"2026-12-26T10:00:24.073+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('651af56b315a70d06a03ed832df11a87',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:202238d51879a45a9e6ec0d4db3eaf77","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:23.891+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"swarm: @Polly: hi"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('651af56b315a70d06a03ed832df11a87',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1cf1cf23bbeb31c6d77b3707e72899ce","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:00:24.162+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}},"steps":[0,4],"asker":"[\"key:operator\", \"user\"]"}');
INSERT INTO "ovon_history" VALUES('4c3743188a27890e9d1e991a9b279ea3',0,'{"turn":1,"mine":false,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:88ec8d6e19e4efe13352605a6ae8b3aa","speakerUri":"urn:ovon:speaker:user","span":{"startTime":"2026-12-26T10:00:24.678+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Who repeats things?"}]}}}}}}');
INSERT INTO "ovon_history" VALUES('4c3743188a27890e9d1e991a9b279ea3',1,'{"turn":1,"mine":true,"utterance":{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e40898b6247cc9089be096c89cbeeb89","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:00:24.709+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}}');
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
INSERT INTO "ovon_memories" VALUES('a6b769414f6ce2ccd52ef08ebf51e8a5','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','episode','2ebd61d34a08bb6c12f672d9b6e39783',1.79827921918484616272e+09,'Pay my overdue fee','{"did": ["pay {\"euros\":3}, not yet confirmed"], "answer": "Shall I run pay with euros = 3? (yes or no)"}','',NULL);
INSERT INTO "ovon_memories" VALUES('77df2f0f137cd8b2cc870f9275e0ce38','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','episode','2ebd61d34a08bb6c12f672d9b6e39783',1.79827921936199498177e+09,'yes','{"did": ["pay {\"euros\":3}"], "answer": "Your overdue fee is paid."}','',NULL);
INSERT INTO "ovon_memories" VALUES('93bfe561db54261ea15c6cd562df3655','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','experience','2ebd61d34a08bb6c12f672d9b6e39783',1.79827921937036204341e+09,'Pay my overdue fee','{"steps": ["pay {\"euros\":3}"], "outcome": "success", "reflection": "Count the days before working out a fee."}','',NULL);
INSERT INTO "ovon_memories" VALUES('c7e70d70c2d1507a151c73f64017fb61','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','note','2ebd61d34a08bb6c12f672d9b6e39783',1.79827921939784765243e+09,'Prefers large print.','{}','',NULL);
INSERT INTO "ovon_memories" VALUES('a44f619dc12cadae3755ef4d025ff2ba','ce597ac46d430f1688eae3f70b02182d','04f8996da763b7a969b1028ee3007569','24f57581408a17e56e36604bb0f130ed','episode','2ebd61d34a08bb6c12f672d9b6e39783',1.79827921941062378883e+09,'Prefers large print.','{"did": [], "answer": ""}','',NULL);
CREATE TABLE ovon_messages (
	number INTEGER NOT NULL, 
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
	PRIMARY KEY (number), 
	UNIQUE (id)
);
INSERT INTO "ovon_messages" VALUES(1,'10418d51dc40ddab8cafc23959552f4d','','key:network','Polly','Polly','conv:081422440e7ce868765f835412b4fa20','key:network','For later','waiting','',1,1.79827922335060691829e+09,0.0);
INSERT INTO "ovon_messages" VALUES(2,'864a0bc12f53e61787c98605e128c843','651af56b315a70d06a03ed832df11a87','key:operator','Hub','Polly','conv:448f9d35e1a6d38ec4690e548782c5e4','key:operator','hi','answered','You said: hi',1,1.79827922396330451958e+09,1.79827922410903286937e+09);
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
INSERT INTO "ovon_peers" VALUES('Polly','http://127.0.0.1:10001/','key:network','secret-of-network','1.1.1','{"identification":{"speakerUri":"http://127.0.0.1:10001/","serviceUrl":"http://127.0.0.1:10001/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}','',0,10,120,1.79827922363640427586e+09,1.79827922858079242707e+09,0.0,0.0);
CREATE TABLE ovon_replies (
	conversation VARCHAR(32) NOT NULL, 
	retry_key VARCHAR(32) NOT NULL, 
	events TEXT NOT NULL, 
	PRIMARY KEY (conversation, retry_key), 
	FOREIGN KEY(conversation) REFERENCES ovon_conversations ("key") ON DELETE CASCADE
);
INSERT INTO "ovon_replies" VALUES('2c84ee3d01bb691d1b88e09f0408a224','c2b45173f41ee2d14ce1ba14a7af6ba5','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:34479e29d6e0b5e8042b9218f837f8d7","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.362+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('2c84ee3d01bb691d1b88e09f0408a224','aaf393a6da6c1f5204de26c888509fd5','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:45d695c9aa87844ede6c4f97e05aef41","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.391+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"2"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('c8eee566c40b37cf95dacee8a59617d3','9bdb67be7b0073385b260aa2e981656c','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:9997995263828d29905d7a5d7360c129","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.418+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('bdb7f79a19378286d3e25d1f8c3e9c71','2acccbb2bf947c126ac79232b6cdcf37','{"events":[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:9997995263828d29905d7a5d7360c129","speakerUri":"local:Ledger","span":{"startTime":"2026-12-26T10:00:12.418+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"1"}]},"floor":{"mimeType":"application/json","tokens":[{"value":{"from":"urn:ovon:speaker:user","name":"user","eventType":"utterance","id":"de:d1a18e0b211becac12ad17dc701f108b"}},{"value":{"from":"local:Ledger","name":"Ledger","eventType":"utterance","id":"de:9997995263828d29905d7a5d7360c129"}}]}}}}}],"conversants":[{"identification":{"speakerUri":"local:Floor","serviceUrl":"https://local.invalid/Floor","conversationalName":"Floor","organization":"Floor","synopsis":"Holds one conversation among several assistants.","role":"Floor manager"}},{"identification":{"speakerUri":"local:Ledger","serviceUrl":"https://local.invalid/Ledger","conversationalName":"Ledger","organization":"Ledger","synopsis":"Writes down each message, slowly enough that overlapping turns would lose some.","role":"Assistant"}},{"identification":{"speakerUri":"urn:ovon:speaker:user","serviceUrl":"urn:ovon:speaker:user","conversationalName":"user","organization":"user","role":"User","synopsis":"A person."}}],"assignedFloorRoles":{"owner":["urn:ovon:speaker:user"]},"floorGranted":["local:Floor","local:Ledger","urn:ovon:speaker:user"]}');
INSERT INTO "ovon_replies" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','0f118598a0b0e153cf12622c6094cc9b','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e65a1270cddb8e3ac2dc71180128d503","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.175+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 3? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"0e1d350474535e8c35ca782763e67dee"}}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','bfda7ecca7736e9872b8ac9fa28466d5','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:131bdd0258763dce9acddf858a0406d6","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.359+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Your overdue fee is paid."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('2ebd61d34a08bb6c12f672d9b6e39783','1247e2cf9d0570e37ab1eb2f2a574d92','[]');
INSERT INTO "ovon_replies" VALUES('78fd1065e4443e624be86d26c3a6ec22','98a52e26e0eaad58795dec4bf804f579','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:b365543d3a65b231f898009261373e29","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.488+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Shall I run pay with euros = 5? (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"4c50b6cff1ecf68c51605beb4b6c5a3a"}}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('67118dca77297a2c61d675e8d8cdc1c0','0787ea16db3552fdb69177a1df07bbb6','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:33c1ef50a9e620e5ea14fac2e4a40157","speakerUri":"local:Librarian","span":{"startTime":"2026-12-26T10:00:19.584+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Please give the guests."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('3d874b5525fde455d4b025bd1e2a4b19','892123f9a00ebd776e507dc99307507d','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:ab61a245bf061513f776f7c983799016","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:00:19.655+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Never call +15550100123 again? This cannot be undone. (yes or no)"}]},"confirmation":{"mimeType":"application/json","tokens":[{"value":{"id":"7de296cdbd14a972d4b6ba3716c7cae2"}}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('3d874b5525fde455d4b025bd1e2a4b19','b2f0de93da788d1d9b9deffdd9896625','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:86496166fff0729bcddda19096c9bc07","speakerUri":"local:Telephonist","span":{"startTime":"2026-12-26T10:00:19.692+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"+15550100123 will not be called again."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('ed9a6a8125e60df42d75ccc0560c1f3a','82aedae9a24c4f15e55f64ac78f773de','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10001/","serviceUrl":"http://127.0.0.1:10001/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}],"discoveryManifests":[]}}]');
INSERT INTO "ovon_replies" VALUES('2c9fcc220ecb985bc0198979a3ef7739','87e792c63a6c18ba730cc8be93639f7e','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10001/","serviceUrl":"http://127.0.0.1:10001/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}]}],"discoveryManifests":[]}}]');
INSERT INTO "ovon_replies" VALUES('95fb676ca4f2df2fb81caca42cbe7027','19b73db065addff43ad0a3be0892061c','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:544912b2deaf32d53ab7f78021740892","speakerUri":"http://127.0.0.1:10001/","span":{"startTime":"2026-12-26T10:00:24.073+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('95fb676ca4f2df2fb81caca42cbe7027','fdab735e9192b8abdadfd6c3233b698b','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:544912b2deaf32d53ab7f78021740892","speakerUri":"http://127.0.0.1:10001/","span":{"startTime":"2026-12-26T10:00:24.073+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('651af56b315a70d06a03ed832df11a87','a30a3717b7bbdf63cf9c6f032bc8d064','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1cf1cf23bbeb31c6d77b3707e72899ce","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:00:24.162+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('651af56b315a70d06a03ed832df11a87','794d894c635a3fb1f025f873df567482','[{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:1cf1cf23bbeb31c6d77b3707e72899ce","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:00:24.162+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"Polly: You said: hi"}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('4c3743188a27890e9d1e991a9b279ea3','456098932ff5ee6c7a75b01ab592063e','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10001/","serviceUrl":"http://127.0.0.1:10001/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}],"score":0.614}],"discoveryManifests":[]}},{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e40898b6247cc9089be096c89cbeeb89","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:00:24.709+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}]');
INSERT INTO "ovon_replies" VALUES('4c3743188a27890e9d1e991a9b279ea3','54d276414567af5d0107880985ba9222','[{"eventType":"publishManifests","parameters":{"servicingManifests":[{"identification":{"speakerUri":"http://127.0.0.1:10001/","serviceUrl":"http://127.0.0.1:10001/","organization":"Polly","conversationalName":"Polly","department":"Polly","role":"Assistant","synopsis":"Repeats what it hears."},"capabilities":[{"keyphrases":["repeat","echo"],"descriptions":["Repeats what it hears."],"supportedLayers":{"input":["text"],"output":["text"]}}],"score":0.614}],"discoveryManifests":[]}},{"eventType":"utterance","parameters":{"dialogEvent":{"id":"de:e40898b6247cc9089be096c89cbeeb89","speakerUri":"local:ovon%3Ahub","span":{"startTime":"2026-12-26T10:00:24.709+00:00"},"features":{"text":{"mimeType":"text/plain","tokens":[{"value":"I recommend Polly."}]}}}}}]');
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
INSERT INTO "ovon_shelves" VALUES('default','fbd46b51145cdb16',1);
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
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',0,'{"kind":"ModelCall","turn":1,"at":1798279219.1724007,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',1,'{"kind":"Plan","turn":1,"at":1798279219.1736648,"items":["Pay"]}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',2,'{"kind":"ModelCall","turn":1,"at":1798279219.174996,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',3,'{"kind":"Thought","turn":1,"at":1798279219.1750076,"text":"It is due."}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',4,'{"kind":"Action","turn":1,"at":1798279219.1750574,"tool":"pay","arguments":{"euros":3},"id":"297b8c11c"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',5,'{"kind":"Observation","turn":1,"at":1798279219.175318,"tool":"pay","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"297b8c11c"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',6,'{"kind":"Confirmation","turn":2,"at":1798279219.3352764,"answer":"yes","id":"0e1d350474535e8c35ca782763e67dee"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',7,'{"kind":"Action","turn":2,"at":1798279219.3355467,"tool":"pay","arguments":{"euros":3},"id":"0e1d350474535e8c35ca782763e67dee"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',8,'{"kind":"Observation","turn":2,"at":1798279219.3584921,"tool":"pay","text":"Paid 3 euros.","status":"ok","seconds":0.023,"id":"0e1d350474535e8c35ca782763e67dee"}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',9,'{"kind":"ModelCall","turn":2,"at":1798279219.3591106,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',10,'{"kind":"Plan","turn":2,"at":1798279219.3591435,"items":["Tell"]}');
INSERT INTO "ovon_steps" VALUES('2ebd61d34a08bb6c12f672d9b6e39783',11,'{"kind":"ModelCall","turn":2,"at":1798279219.359421,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('78fd1065e4443e624be86d26c3a6ec22',0,'{"kind":"ModelCall","turn":1,"at":1798279219.4751928,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('78fd1065e4443e624be86d26c3a6ec22',1,'{"kind":"Action","turn":1,"at":1798279219.4752154,"tool":"pay","arguments":{"euros":5},"id":"401874223"}');
INSERT INTO "ovon_steps" VALUES('78fd1065e4443e624be86d26c3a6ec22',2,'{"kind":"Observation","turn":1,"at":1798279219.475553,"tool":"pay","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"401874223"}');
INSERT INTO "ovon_steps" VALUES('67118dca77297a2c61d675e8d8cdc1c0',0,'{"kind":"ModelCall","turn":1,"at":1798279219.574992,"model":"scripted","input_tokens":null,"output_tokens":null,"seconds":0}');
INSERT INTO "ovon_steps" VALUES('67118dca77297a2c61d675e8d8cdc1c0',1,'{"kind":"Action","turn":1,"at":1798279219.5750148,"tool":"book","arguments":{"name":"Ann"},"id":"0786cf2e9"}');
INSERT INTO "ovon_steps" VALUES('67118dca77297a2c61d675e8d8cdc1c0',2,'{"kind":"Observation","turn":1,"at":1798279219.583362,"tool":"book","text":"Please give the guests.","status":"ok","seconds":0.008,"id":"0786cf2e9"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',0,'{"kind":"Action","turn":1,"at":1798279219.630826,"tool":"do_not_call","arguments":{"phone_number":"+15550100123"},"id":"3a11c57b7"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',1,'{"kind":"Observation","turn":1,"at":1798279219.6314378,"tool":"do_not_call","text":"Not run yet: the user has been asked to confirm it.","status":"asked","seconds":0.0,"id":"3a11c57b7"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',2,'{"kind":"Confirmation","turn":2,"at":1798279219.6586266,"answer":"yes","id":"7de296cdbd14a972d4b6ba3716c7cae2"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',3,'{"kind":"Action","turn":2,"at":1798279219.6587718,"tool":"do_not_call","arguments":{"phone_number":"+15550100123"},"id":"7de296cdbd14a972d4b6ba3716c7cae2"}');
INSERT INTO "ovon_steps" VALUES('3d874b5525fde455d4b025bd1e2a4b19',4,'{"kind":"Observation","turn":2,"at":1798279219.692002,"tool":"do_not_call","text":"+15550100123 will not be called again.","status":"ok","seconds":0.033,"id":"7de296cdbd14a972d4b6ba3716c7cae2"}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',0,'{"kind":"Thought","turn":1,"at":1798279223.9243577,"text":"Splitting: @Polly: hi"}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',1,'{"kind":"Plan","turn":1,"at":1798279223.932267,"items":["Polly: hi"]}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',2,'{"kind":"Action","turn":1,"at":1798279223.9322507,"tool":"send_agent_message","arguments":{"to":"Polly","message":"hi"},"id":"59cdc5d1456e9396078f4e6ab8bccf99"}');
INSERT INTO "ovon_steps" VALUES('651af56b315a70d06a03ed832df11a87',3,'{"kind":"Observation","turn":1,"at":1798279224.1464055,"tool":"send_agent_message","text":"You said: hi","status":"ok","seconds":0.209,"id":"59cdc5d1456e9396078f4e6ab8bccf99"}');
CREATE TABLE ovon_tasks (
	number INTEGER NOT NULL, 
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
	PRIMARY KEY (number), 
	UNIQUE (id)
);
INSERT INTO "ovon_tasks" VALUES(1,'a8dc81228697453ef2e3f83b20151aec','651af56b315a70d06a03ed832df11a87','ovon:hub','key:operator','task:a8dc81228697453ef2e3f83b20151aec','key:operator','user','swarm: @Polly: hi','done','Polly: You said: hi','','',0,1,0,0,1.79827922368824434282e+09,1.79827922388409543034e+09,1.79827922418870449067e+09);
INSERT INTO "ovon_tasks" VALUES(2,'75b93343f2eda1ec96849cdd37a782b5','4c3743188a27890e9d1e991a9b279ea3','ovon:hub','key:operator','task:75b93343f2eda1ec96849cdd37a782b5','key:operator','user','Who repeats things?','done','I recommend Polly.','','delivered',0,1,0,0,1.79827922452647519114e+09,1.79827922467727804181e+09,1.79827922471046304704e+09);
CREATE TABLE ovon_tips (
	number INTEGER NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	text TEXT DEFAULT '' NOT NULL, 
	status TEXT DEFAULT '' NOT NULL, 
	support INTEGER DEFAULT '0' NOT NULL, 
	at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (digest)
);
INSERT INTO "ovon_tips" VALUES(1,'d3833ca6660d1c44d1902316487dad9a','Count the days before working out a fee.','approved',1,1.79827922360480451586e+09);
CREATE TABLE ovon_vectors (
	digest VARCHAR(32) NOT NULL, 
	model VARCHAR(32) NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (digest, model)
);
INSERT INTO "ovon_vectors" VALUES('bd61a18123e8a024238b704c8aaa9ed9','1497ba176c3fcc21b007bfa86145e489',X'5562053D0000000000000000000000005562853D556205BD5562053D556205BD5562053D5562053D5562053D00000000556205BD556285BD5562053D0000000000000000556205BD5562853D5562053D556205BD5562053D556205BD5562053D5562053D556205BD556205BD5562053D5562053D000000005562053D556205BD0000000000000000556205BD5562853D5562053D5562053D000000005562853D556205BD556205BD556205BD556285BD000000005562053D556205BD000000005562053D5562053D8013C8BD556205BD5562053D00000000556285BD0000000000000000000000005562053D5562053D556205BD556285BD00000000000000005562853D5562853D000000005562053D556205BD5562053D000000000000000000000000556285BD00000000000000005562053D556205BD5562053D5562053D556205BD5562853D556285BD000000005562053D000000005562053D5562853D5562853D000000000000000000000000556205BD000000005562053D5562853D5562853D000000005562053D000000005562853D556285BD8013C83D5562853D0000000000000000556285BD5562053D5562053D5562053D556205BD5562053D556205BD000000005562053D00000000000000008013C8BD5562053D5562853D000000005562053D5562853D5562053D000000005562053D5562053D556285BD00000000000000005562853D8013C83D5562053D8013C83D5562053D556205BD000000005562053D5562853D8013C83D00000000556205BD556285BD5562853D5562853D000000000000000000000000556205BD5562053D00000000556205BD0000000000000000556205BD556205BD556205BD000000005562053D00000000556205BD5562853D5562853D000000008013C83D556285BD556285BD5562053D5562053D556205BD000000005562053D000000005562853D00000000556205BD556205BD000000000000000000000000556205BD5562053D556285BD00000000556205BD5562853D5562053D5562053D5562053D00000000556285BD5562853D556205BD556205BD556205BD556205BD5562053D000000008013C83D556285BD556205BD5562053D556285BD00000000000000005562053D5562053D5562853D00000000556205BD00000000556205BD556205BD5562053D556205BD5562053D556285BD556205BD5562053D0000000000000000000000005562053D556205BD556205BD556205BD000000005562853D00000000556205BD5562053D00000000556205BD00000000556205BD5562053D556285BD00000000000000005562053D556205BD556205BD5562853D556205BD5562853D556205BD000000005562053D8013C8BD5562053D0000000000000000000000005562053D5562053D556205BD5562053D000000000000000000000000556205BD5562053D556205BD5562853D5562053D5562053D556205BD000000005562053D556205BD556285BD556285BD556205BD00000000556285BD556205BD000000005562853D5562053D5562053D5562053D000000005562053D00000000556205BD00000000000000005562853D556205BD556205BD556285BD00000000556285BD5562853D556205BD000000005562053D000000005562053D5562853D00000000556205BD000000005562853D5562853D000000005562053D556205BD5562053D00000000000000008013C8BD556205BD556205BD556205BD0000000000000000000000005562053D5562053D00000000556205BD00000000000000005562053D556285BD5562853D5562053D000000005562853D00000000000000005562853D5562053D5562053D000000005562053D000000005562053D5562053D00000000000000005562053D556205BD556205BD556205BD5562053D556205BD000000005562053D5562053D556285BD5562853D00000000000000005562853D000000005562053D556205BD00000000556205BD5562053D5562053D556285BD556285BD556205BD000000005562053D556285BD00000000000000005562053D5562053D00000000000000005562053D000000005562853D8013C83D00000000556285BD556205BD5562053D5562853D5562053D00000000556205BD556205BD00000000556285BD556285BD556205BD5562853D556205BD000000005562053D5562053D000000005562053D556205BD5562853D556205BD000000005562853D5562053D556205BD556205BD000000005562853D8013C83D000000005562053D5562853D5562053D5562053D556285BD00000000556205BD00000000556205BD5562053D556205BD00000000000000005562053D556205BD000000005562053D5562053D5562853D5562053D556205BD5562053D5562053D5562053D5562053D5562053D556285BD556205BD000000005562053D00000000556205BD5562853D5562053D000000008013C83D000000000000000000000000000000005562053D556205BD5562853D556285BD000000005562853D556205BD556205BD000000005562053D000000005562053D5562053D5562053D5562053D556205BD556205BD556285BD8013C8BD556205BD556205BD0000000000000000556205BD8013C8BD00000000556205BD556205BD00000000556205BD5562053D5562853D556285BD000000005562853D5562053D556285BD000000005562853D556205BD556205BD556205BD000000005562853D556285BD000000008013C8BD5562053D5562853D556285BD5562053D556205BD556205BD5562053D5562053D5562853D556285BD5562853D000000005562853D556285BD556205BD5562053D5562853D556285BD556205BD5562053D556205BD5562053D5562053D5562853D0000000000000000556205BD00000000556205BD5562853D556205BD5562853D5562053D5562053D556205BD5562853D5562853D5562853D556205BD556205BD5562853D00000000556205BD556285BD5562853D5562853D556205BD556205BD5562853D5562853D556205BD000000005562053D5562053D5562853D556205BD00000000556205BD00000000556205BD556205BD00000000556205BD556205BD556205BD0000000000000000556205BD556205BD5562053D5562853D00000000556205BD556205BD00000000556205BD00000000556285BD5562053D000000005562853D00000000556205BD5562853D5562053D8013C83D556205BD556285BD5562053D5562053D556205BD556285BD000000005562853D556205BD556205BD8013C8BD00000000556205BD5562053D556285BD00000000');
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
COMMIT;
