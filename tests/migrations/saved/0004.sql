BEGIN TRANSACTION;
CREATE TABLE account (
	person_id VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	username_key VARCHAR NOT NULL, 
	email_key VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_account PRIMARY KEY (person_id), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "account" VALUES('8039798c2ff8b5c1aaf1c7d3','Ännchen','ann@example.org','$argon2id$v=19$m=65536,t=3,p=4$5PvE1++aaZ+HKN9PqaKK/w$Lb1djHeuiK+m0qG6cfkZUxBv1jko1RRdJUtP+gOBweU','ännchen','ann@example.org','2030-01-01 00:00:00.000000');
INSERT INTO "account" VALUES('1c59a15624eeb1dc96e74571','Bo','bo@example.org','$argon2id$v=19$m=65536,t=3,p=4$O6+Es0m1SjqTxt7ByrxWyA$awV657mub+xcbdyupu8Ve75+86GOcStY+ir3dk/7VmE','bo','bo@example.org','2030-01-01 00:00:00.000000');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE invite (
	code VARCHAR NOT NULL, 
	host_name VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	by_hand BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	match_id VARCHAR, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invite PRIMARY KEY (code), 
	CONSTRAINT fk_invite_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "invite" VALUES('bab36a4916ffce15cdc633a1','Ännchen','battleship','{"rules": "tetris"}','8039798c2ff8b5c1aaf1c7d3',0,1,'1578299efcfdf3fcb7e2e73b','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('506e78790cad3a9529ffe2cd','Ännchen','battleship','{"rules": "tetris"}','8039798c2ff8b5c1aaf1c7d3',0,1,'fc5dddb78992d52da65f716b','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('44a26226590ee2839fb026d1','Guest','battleship','{"rules": "tetris"}','guest',0,0,NULL,'2030-01-02 00:00:00.000000');
CREATE TABLE "match" (
	id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	first_seat INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	boards_shown BOOLEAN NOT NULL, 
	winner INTEGER, 
	end_reason VARCHAR, 
	rematch_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	played_at DATETIME NOT NULL, name VARCHAR DEFAULT '' NOT NULL, turn_limit INTEGER, seconds_played FLOAT DEFAULT '0' NOT NULL, turn_seconds FLOAT DEFAULT '0' NOT NULL, counted_to DATETIME, rated BOOLEAN DEFAULT 0 NOT NULL, offered_by INTEGER, declined BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_match PRIMARY KEY (id)
);
INSERT INTO "match" VALUES('c336ae10b461d3dc36b286ab','c336ae10b461d3dc36b286ab','battleship','{"rules": "tetris"}',1,6,3,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','Tea ☕',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('53a0c083ebf34c7cae40bd3c','53a0c083ebf34c7cae40bd3c','battleship','{"rules": "tetris"}',1,7,3,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('9995f57c98e43d3eedc6b07e','9995f57c98e43d3eedc6b07e','battleship','{"rules": "tetris"}',1,8,3,0,1,'conceded','91e069b14f9f7a0147ff3367','2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('a61778bb702d1051c7fe4202','a61778bb702d1051c7fe4202','battleship','{"rules": "tetris"}',1,2,0,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('852cb50a808823b5b4881c8a','852cb50a808823b5b4881c8a','battleship','{"rules": "classic", "firing": "salvo"}',1,1,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('bfa6e24d7f91182349b338b6','bfa6e24d7f91182349b338b6','battleship','{"rules": "tetris"}',1,1,1,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('91e069b14f9f7a0147ff3367','9995f57c98e43d3eedc6b07e','battleship','{"rules": "tetris"}',2,0,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('1578299efcfdf3fcb7e2e73b','1578299efcfdf3fcb7e2e73b','battleship','{"rules": "tetris"}',1,3,2,0,1,'conceded',NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0);
INSERT INTO "match" VALUES('fc5dddb78992d52da65f716b','fc5dddb78992d52da65f716b','battleship','{"rules": "tetris"}',1,2,2,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0);
CREATE TABLE message (
	id INTEGER NOT NULL, 
	match_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	seat INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	sent_at DATETIME NOT NULL, 
	CONSTRAINT pk_message PRIMARY KEY (id), 
	CONSTRAINT fk_message_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_message_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "message" VALUES(1,'1578299efcfdf3fcb7e2e73b','1c59a15624eeb1dc96e74571',2,'Well played 🙂','2030-01-01 00:00:00.000000');
CREATE TABLE move (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	notation VARCHAR NOT NULL, 
	played_at DATETIME NOT NULL, by_clock BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_move PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_move_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "move" VALUES('c336ae10b461d3dc36b286ab',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('c336ae10b461d3dc36b286ab',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('c336ae10b461d3dc36b286ab',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('53a0c083ebf34c7cae40bd3c',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('53a0c083ebf34c7cae40bd3c',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('53a0c083ebf34c7cae40bd3c',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('9995f57c98e43d3eedc6b07e',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('9995f57c98e43d3eedc6b07e',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('9995f57c98e43d3eedc6b07e',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('bfa6e24d7f91182349b338b6',1,'D4','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('1578299efcfdf3fcb7e2e73b',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('1578299efcfdf3fcb7e2e73b',2,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('fc5dddb78992d52da65f716b',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('fc5dddb78992d52da65f716b',2,'E5','2030-01-01 00:00:00.000000',0);
CREATE TABLE mute (
	match_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	CONSTRAINT pk_mute PRIMARY KEY (match_id, person_id), 
	CONSTRAINT fk_mute_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_mute_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
CREATE TABLE person (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_person PRIMARY KEY (id)
);
INSERT INTO "person" VALUES('guest','2030-01-01 00:00:00.000000');
INSERT INTO "person" VALUES('8039798c2ff8b5c1aaf1c7d3','2030-01-01 00:00:00.000000');
INSERT INTO "person" VALUES('1c59a15624eeb1dc96e74571','2030-01-01 00:00:00.000000');
CREATE TABLE playing (
	person_id VARCHAR NOT NULL, 
	match_id VARCHAR NOT NULL, 
	CONSTRAINT pk_playing PRIMARY KEY (person_id), 
	CONSTRAINT fk_playing_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_playing_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "playing" VALUES('8039798c2ff8b5c1aaf1c7d3','fc5dddb78992d52da65f716b');
INSERT INTO "playing" VALUES('1c59a15624eeb1dc96e74571','fc5dddb78992d52da65f716b');
CREATE TABLE rating (
	account_id VARCHAR NOT NULL, 
	ladder VARCHAR NOT NULL, 
	points FLOAT NOT NULL, 
	doubt FLOAT NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_rating PRIMARY KEY (account_id, ladder), 
	CONSTRAINT fk_rating_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "rating" VALUES('8039798c2ff8b5c1aaf1c7d3','tetris',1.56024031006514564976e+03,1.9448184572371363288e+02,1);
INSERT INTO "rating" VALUES('1c59a15624eeb1dc96e74571','tetris',1.43975968993485435023e+03,1.9448184572371363288e+02,1);
CREATE TABLE reset_link (
	id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_reset_link PRIMARY KEY (id), 
	CONSTRAINT fk_reset_link_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE TABLE reset_mail (
	account_id VARCHAR NOT NULL, 
	site VARCHAR NOT NULL, 
	asked_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_reset_mail PRIMARY KEY (account_id), 
	CONSTRAINT fk_reset_mail_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE TABLE screen (
	person_id VARCHAR NOT NULL, 
	client_token VARCHAR NOT NULL, 
	match_id VARCHAR, 
	arrived_at DATETIME NOT NULL, 
	CONSTRAINT pk_screen PRIMARY KEY (person_id, client_token), 
	CONSTRAINT fk_screen_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_screen_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE SET NULL
);
CREATE TABLE seat (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	person_id VARCHAR, 
	computer_level VARCHAR, 
	setup VARCHAR NOT NULL, 
	draft VARCHAR, 
	earlier_wins INTEGER NOT NULL, name VARCHAR DEFAULT '' NOT NULL, by_hand BOOLEAN DEFAULT 0 NOT NULL, ratings VARCHAR, 
	CONSTRAINT pk_seat PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_seat_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seat_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "seat" VALUES('c336ae10b461d3dc36b286ab',1,'guest',NULL,'[{"ship": "L", "cells": ["G7", "E8", "F8", "G8"]}, {"ship": "Block", "cells": ["D4", "E4", "D5", "E5"]}, {"ship": "Line", "cells": ["B6", "C6", "D6", "E6"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Zoë',0,NULL);
INSERT INTO "seat" VALUES('c336ae10b461d3dc36b286ab',2,'guest',NULL,'[{"ship": "L", "cells": ["H5", "F6", "G6", "H6"]}, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, {"ship": "Line", "cells": ["A1", "B1", "C1", "D1"]}, {"ship": "Line", "cells": ["B3", "B4", "B5", "B6"]}]','null',0,'Max',0,NULL);
INSERT INTO "seat" VALUES('53a0c083ebf34c7cae40bd3c',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "G2", "G3", "H3"]}, {"ship": "Block", "cells": ["G6", "H6", "G7", "H7"]}, {"ship": "Line", "cells": ["F4", "F5", "F6", "F7"]}, {"ship": "Line", "cells": ["B1", "C1", "D1", "E1"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('53a0c083ebf34c7cae40bd3c',2,'guest',NULL,'[{"ship": "L", "cells": ["C1", "A2", "B2", "C2"]}, {"ship": "Block", "cells": ["A6", "B6", "A7", "B7"]}, {"ship": "Line", "cells": ["E6", "F6", "G6", "H6"]}, {"ship": "Line", "cells": ["E1", "E2", "E3", "E4"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('9995f57c98e43d3eedc6b07e',1,'guest',NULL,'[{"ship": "L", "cells": ["F3", "G3", "H3", "F4"]}, {"ship": "Block", "cells": ["B7", "C7", "B8", "C8"]}, {"ship": "Line", "cells": ["D6", "E6", "F6", "G6"]}, {"ship": "Line", "cells": ["C3", "C4", "C5", "C6"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('9995f57c98e43d3eedc6b07e',2,'guest',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B1", "C1", "B2", "C2"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}, {"ship": "Line", "cells": ["H4", "H5", "H6", "H7"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('a61778bb702d1051c7fe4202',1,'guest',NULL,'null','[null, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, null, null]',0,'',1,NULL);
INSERT INTO "seat" VALUES('a61778bb702d1051c7fe4202',2,'guest',NULL,'null','null',0,'',1,NULL);
INSERT INTO "seat" VALUES('852cb50a808823b5b4881c8a',1,'guest',NULL,'[{"ship": "Aircraft Carrier", "cells": ["C6", "C7", "C8", "C9", "C10"]}, {"ship": "Battleship", "cells": ["H6", "H7", "H8", "H9"]}, {"ship": "Destroyer", "cells": ["J5", "J6", "J7"]}, {"ship": "Submarine", "cells": ["A3", "A4", "A5"]}, {"ship": "Patrol Boat", "cells": ["A7", "A8"]}]','"J10"',0,'',0,NULL);
INSERT INTO "seat" VALUES('852cb50a808823b5b4881c8a',2,NULL,'admiral','[{"ship": "Aircraft Carrier", "cells": ["A5", "A6", "A7", "A8", "A9"]}, {"ship": "Battleship", "cells": ["E2", "E3", "E4", "E5"]}, {"ship": "Destroyer", "cells": ["H4", "H5", "H6"]}, {"ship": "Submarine", "cells": ["D8", "D9", "D10"]}, {"ship": "Patrol Boat", "cells": ["H1", "I1"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('bfa6e24d7f91182349b338b6',1,'guest',NULL,'[{"ship": "L", "cells": ["D3", "E3", "F3", "D4"]}, {"ship": "Block", "cells": ["F5", "G5", "F6", "G6"]}, {"ship": "Line", "cells": ["D1", "E1", "F1", "G1"]}, {"ship": "Line", "cells": ["C2", "C3", "C4", "C5"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('bfa6e24d7f91182349b338b6',2,NULL,'recruit','[{"ship": "L", "cells": ["E6", "F6", "G6", "E7"]}, {"ship": "Block", "cells": ["F7", "G7", "F8", "G8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('91e069b14f9f7a0147ff3367',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "E2", "F2", "G2"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["A2", "A3", "A4", "A5"]}, {"ship": "Line", "cells": ["A6", "B6", "C6", "D6"]}]','null',1,'',0,NULL);
INSERT INTO "seat" VALUES('91e069b14f9f7a0147ff3367',2,'guest',NULL,'[{"ship": "L", "cells": ["F4", "F5", "F6", "G6"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["B2", "B3", "B4", "B5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('1578299efcfdf3fcb7e2e73b',1,'8039798c2ff8b5c1aaf1c7d3',NULL,'[{"ship": "L", "cells": ["E1", "E2", "E3", "F3"]}, {"ship": "Block", "cells": ["G3", "H3", "G4", "H4"]}, {"ship": "Line", "cells": ["G5", "G6", "G7", "G8"]}, {"ship": "Line", "cells": ["D2", "D3", "D4", "D5"]}]','null',0,'Ännchen',0,'[[1500, 200], [1560.2403100651456, 194.48184572371363]]');
INSERT INTO "seat" VALUES('1578299efcfdf3fcb7e2e73b',2,'1c59a15624eeb1dc96e74571',NULL,'[{"ship": "L", "cells": ["E4", "F4", "F5", "F6"]}, {"ship": "Block", "cells": ["G2", "H2", "G3", "H3"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Bo',0,'[[1500, 200], [1439.7596899348544, 194.48184572371363]]');
INSERT INTO "seat" VALUES('fc5dddb78992d52da65f716b',1,'8039798c2ff8b5c1aaf1c7d3',NULL,'[{"ship": "L", "cells": ["A1", "B1", "C1", "A2"]}, {"ship": "Block", "cells": ["G5", "H5", "G6", "H6"]}, {"ship": "Line", "cells": ["C6", "D6", "E6", "F6"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}]','null',0,'Ännchen',0,'[[1560.2403100651456, 194.48184572371363], null]');
INSERT INTO "seat" VALUES('fc5dddb78992d52da65f716b',2,'1c59a15624eeb1dc96e74571',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B3", "C3", "B4", "C4"]}, {"ship": "Line", "cells": ["F5", "F6", "F7", "F8"]}, {"ship": "Line", "cells": ["G3", "G4", "G5", "G6"]}]','null',0,'Bo',0,'[[1439.7596899348544, 194.48184572371363], null]');
CREATE TABLE session (
	id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_session PRIMARY KEY (id), 
	CONSTRAINT fk_session_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "session" VALUES('9cd3eed03cc128666646019c000c531f','8039798c2ff8b5c1aaf1c7d3','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('e97177906a0ce46391616a5256b74b81','1c59a15624eeb1dc96e74571','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('d1a4c6e169eeee0bb9083c99ea0e982f','8039798c2ff8b5c1aaf1c7d3','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('d88377f074264e0fbaca44328dd55792','1c59a15624eeb1dc96e74571','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('0cd967ff32cb33ed570a83dd38c81f61','8039798c2ff8b5c1aaf1c7d3','2030-04-01 00:00:00.000000');
CREATE TABLE ticket (
	account_id VARCHAR NOT NULL, 
	queue VARCHAR NOT NULL, 
	guest_id VARCHAR NOT NULL, 
	by_hand BOOLEAN NOT NULL, 
	since DATETIME NOT NULL, 
	CONSTRAINT pk_ticket PRIMARY KEY (account_id, queue), 
	CONSTRAINT fk_ticket_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE INDEX ix_match_series_id ON "match" (series_id);
CREATE INDEX ix_seat_person_id ON seat (person_id);
CREATE INDEX ix_screen_arrived_at ON screen (arrived_at);
CREATE INDEX ix_screen_match_id ON screen (match_id);
CREATE UNIQUE INDEX ix_account_email_key ON account (email_key);
CREATE UNIQUE INDEX ix_account_username_key ON account (username_key);
CREATE INDEX ix_session_account_id ON session (account_id);
CREATE INDEX ix_reset_link_account_id ON reset_link (account_id);
CREATE INDEX ix_playing_match_id ON playing (match_id);
CREATE INDEX ix_invite_person_id ON invite (person_id);
CREATE INDEX ix_message_match_id ON message (match_id);
CREATE INDEX ix_message_person_id ON message (person_id);
CREATE INDEX ix_match_unused ON "match" (played_at) WHERE moves = 0;
CREATE INDEX ix_session_expires_at ON session (expires_at);
CREATE INDEX ix_invite_expires_at ON invite (expires_at);
CREATE INDEX ix_mute_person_id ON mute (person_id);
COMMIT;
