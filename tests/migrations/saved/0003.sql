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
INSERT INTO "account" VALUES('97d9e0038cf38770a90c503b','Ännchen','ann@example.org','$argon2id$v=19$m=65536,t=3,p=4$uWslxiVCFtVYKAwwZsc3ZA$b7o2qYMQSI8hpT0MamWMmn/APRpoRueehFsZW2uMfeE','ännchen','ann@example.org','2030-01-01 00:00:00.000000');
INSERT INTO "account" VALUES('b589ef9450aa1e23bf9aecf0','Bo','bo@example.org','$argon2id$v=19$m=65536,t=3,p=4$EHAw8oxC0abt29Pb3XXQqA$ElU9/xrW1ySnfIbs0uL9GBeRJo/wym6vPcLKocp5kcM','bo','bo@example.org','2030-01-01 00:00:00.000000');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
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
INSERT INTO "invite" VALUES('e9a77fa6d1fdecfe634801af','Ännchen','battleship','{"rules": "tetris"}','97d9e0038cf38770a90c503b',0,1,'a87867ea15c8cdaf12722210','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('6147e66dcfd060275f7cabed','Ännchen','battleship','{"rules": "tetris"}','97d9e0038cf38770a90c503b',0,1,'43e2996bb66cc2c820f9df3d','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('0d3b4a33314bd3c468131854','Guest','battleship','{"rules": "tetris"}','guest',0,0,NULL,'2030-01-02 00:00:00.000000');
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
INSERT INTO "match" VALUES('d2cade64998ed87ffb2db78e','d2cade64998ed87ffb2db78e','battleship','{"rules": "tetris"}',1,6,3,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','Tea ☕',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('04010c0dceb0039997e223d8','04010c0dceb0039997e223d8','battleship','{"rules": "tetris"}',1,7,3,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('d38a7171b8156ded4fa35577','d38a7171b8156ded4fa35577','battleship','{"rules": "tetris"}',1,8,3,0,1,'conceded','6767c57bd30cbcb38b90484d','2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('5a4f3613e7809b0d18f27ce0','5a4f3613e7809b0d18f27ce0','battleship','{"rules": "tetris"}',1,2,0,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('3b9dfa50862ef6ad3fb7618d','3b9dfa50862ef6ad3fb7618d','battleship','{"rules": "classic", "firing": "salvo"}',1,1,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('90ec9c27201c017c07a88df6','90ec9c27201c017c07a88df6','battleship','{"rules": "tetris"}',1,1,1,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('6767c57bd30cbcb38b90484d','d38a7171b8156ded4fa35577','battleship','{"rules": "tetris"}',2,0,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('a87867ea15c8cdaf12722210','a87867ea15c8cdaf12722210','battleship','{"rules": "tetris"}',1,3,2,0,1,'conceded',NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0);
INSERT INTO "match" VALUES('43e2996bb66cc2c820f9df3d','43e2996bb66cc2c820f9df3d','battleship','{"rules": "tetris"}',1,2,2,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0);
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
INSERT INTO "message" VALUES(1,'a87867ea15c8cdaf12722210','b589ef9450aa1e23bf9aecf0',2,'Well played 🙂','2030-01-01 00:00:00.000000');
CREATE TABLE move (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	notation VARCHAR NOT NULL, 
	played_at DATETIME NOT NULL, by_clock BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_move PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_move_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "move" VALUES('d2cade64998ed87ffb2db78e',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('d2cade64998ed87ffb2db78e',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('d2cade64998ed87ffb2db78e',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('04010c0dceb0039997e223d8',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('04010c0dceb0039997e223d8',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('04010c0dceb0039997e223d8',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('d38a7171b8156ded4fa35577',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('d38a7171b8156ded4fa35577',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('d38a7171b8156ded4fa35577',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('90ec9c27201c017c07a88df6',1,'D4','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('a87867ea15c8cdaf12722210',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('a87867ea15c8cdaf12722210',2,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('43e2996bb66cc2c820f9df3d',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('43e2996bb66cc2c820f9df3d',2,'E5','2030-01-01 00:00:00.000000',0);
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
INSERT INTO "person" VALUES('97d9e0038cf38770a90c503b','2030-01-01 00:00:00.000000');
INSERT INTO "person" VALUES('b589ef9450aa1e23bf9aecf0','2030-01-01 00:00:00.000000');
CREATE TABLE playing (
	person_id VARCHAR NOT NULL, 
	match_id VARCHAR NOT NULL, 
	CONSTRAINT pk_playing PRIMARY KEY (person_id), 
	CONSTRAINT fk_playing_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_playing_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "playing" VALUES('97d9e0038cf38770a90c503b','43e2996bb66cc2c820f9df3d');
INSERT INTO "playing" VALUES('b589ef9450aa1e23bf9aecf0','43e2996bb66cc2c820f9df3d');
CREATE TABLE rating (
	account_id VARCHAR NOT NULL, 
	ladder VARCHAR NOT NULL, 
	points FLOAT NOT NULL, 
	doubt FLOAT NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_rating PRIMARY KEY (account_id, ladder), 
	CONSTRAINT fk_rating_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "rating" VALUES('97d9e0038cf38770a90c503b','tetris',1.56024031006514564976e+03,1.9448184572371363288e+02,1);
INSERT INTO "rating" VALUES('b589ef9450aa1e23bf9aecf0','tetris',1.43975968993485435023e+03,1.9448184572371363288e+02,1);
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
INSERT INTO "seat" VALUES('d2cade64998ed87ffb2db78e',1,'guest',NULL,'[{"ship": "L", "cells": ["G7", "E8", "F8", "G8"]}, {"ship": "Block", "cells": ["D4", "E4", "D5", "E5"]}, {"ship": "Line", "cells": ["B6", "C6", "D6", "E6"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Zoë',0,NULL);
INSERT INTO "seat" VALUES('d2cade64998ed87ffb2db78e',2,'guest',NULL,'[{"ship": "L", "cells": ["H5", "F6", "G6", "H6"]}, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, {"ship": "Line", "cells": ["A1", "B1", "C1", "D1"]}, {"ship": "Line", "cells": ["B3", "B4", "B5", "B6"]}]','null',0,'Max',0,NULL);
INSERT INTO "seat" VALUES('04010c0dceb0039997e223d8',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "G2", "G3", "H3"]}, {"ship": "Block", "cells": ["G6", "H6", "G7", "H7"]}, {"ship": "Line", "cells": ["F4", "F5", "F6", "F7"]}, {"ship": "Line", "cells": ["B1", "C1", "D1", "E1"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('04010c0dceb0039997e223d8',2,'guest',NULL,'[{"ship": "L", "cells": ["C1", "A2", "B2", "C2"]}, {"ship": "Block", "cells": ["A6", "B6", "A7", "B7"]}, {"ship": "Line", "cells": ["E6", "F6", "G6", "H6"]}, {"ship": "Line", "cells": ["E1", "E2", "E3", "E4"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('d38a7171b8156ded4fa35577',1,'guest',NULL,'[{"ship": "L", "cells": ["F3", "G3", "H3", "F4"]}, {"ship": "Block", "cells": ["B7", "C7", "B8", "C8"]}, {"ship": "Line", "cells": ["D6", "E6", "F6", "G6"]}, {"ship": "Line", "cells": ["C3", "C4", "C5", "C6"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('d38a7171b8156ded4fa35577',2,'guest',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B1", "C1", "B2", "C2"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}, {"ship": "Line", "cells": ["H4", "H5", "H6", "H7"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('5a4f3613e7809b0d18f27ce0',1,'guest',NULL,'null','[null, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, null, null]',0,'',1,NULL);
INSERT INTO "seat" VALUES('5a4f3613e7809b0d18f27ce0',2,'guest',NULL,'null','null',0,'',1,NULL);
INSERT INTO "seat" VALUES('3b9dfa50862ef6ad3fb7618d',1,'guest',NULL,'[{"ship": "Aircraft Carrier", "cells": ["C6", "C7", "C8", "C9", "C10"]}, {"ship": "Battleship", "cells": ["H6", "H7", "H8", "H9"]}, {"ship": "Destroyer", "cells": ["J5", "J6", "J7"]}, {"ship": "Submarine", "cells": ["A3", "A4", "A5"]}, {"ship": "Patrol Boat", "cells": ["A7", "A8"]}]','"J10"',0,'',0,NULL);
INSERT INTO "seat" VALUES('3b9dfa50862ef6ad3fb7618d',2,NULL,'admiral','[{"ship": "Aircraft Carrier", "cells": ["A5", "A6", "A7", "A8", "A9"]}, {"ship": "Battleship", "cells": ["E2", "E3", "E4", "E5"]}, {"ship": "Destroyer", "cells": ["H4", "H5", "H6"]}, {"ship": "Submarine", "cells": ["D8", "D9", "D10"]}, {"ship": "Patrol Boat", "cells": ["H1", "I1"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('90ec9c27201c017c07a88df6',1,'guest',NULL,'[{"ship": "L", "cells": ["D3", "E3", "F3", "D4"]}, {"ship": "Block", "cells": ["F5", "G5", "F6", "G6"]}, {"ship": "Line", "cells": ["D1", "E1", "F1", "G1"]}, {"ship": "Line", "cells": ["C2", "C3", "C4", "C5"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('90ec9c27201c017c07a88df6',2,NULL,'recruit','[{"ship": "L", "cells": ["E6", "F6", "G6", "E7"]}, {"ship": "Block", "cells": ["F7", "G7", "F8", "G8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('6767c57bd30cbcb38b90484d',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "E2", "F2", "G2"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["A2", "A3", "A4", "A5"]}, {"ship": "Line", "cells": ["A6", "B6", "C6", "D6"]}]','null',1,'',0,NULL);
INSERT INTO "seat" VALUES('6767c57bd30cbcb38b90484d',2,'guest',NULL,'[{"ship": "L", "cells": ["F4", "F5", "F6", "G6"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["B2", "B3", "B4", "B5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]','null',0,'',0,NULL);
INSERT INTO "seat" VALUES('a87867ea15c8cdaf12722210',1,'97d9e0038cf38770a90c503b',NULL,'[{"ship": "L", "cells": ["E1", "E2", "E3", "F3"]}, {"ship": "Block", "cells": ["G3", "H3", "G4", "H4"]}, {"ship": "Line", "cells": ["G5", "G6", "G7", "G8"]}, {"ship": "Line", "cells": ["D2", "D3", "D4", "D5"]}]','null',0,'Ännchen',0,'[[1500, 200], [1560.2403100651456, 194.48184572371363]]');
INSERT INTO "seat" VALUES('a87867ea15c8cdaf12722210',2,'b589ef9450aa1e23bf9aecf0',NULL,'[{"ship": "L", "cells": ["E4", "F4", "F5", "F6"]}, {"ship": "Block", "cells": ["G2", "H2", "G3", "H3"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Bo',0,'[[1500, 200], [1439.7596899348544, 194.48184572371363]]');
INSERT INTO "seat" VALUES('43e2996bb66cc2c820f9df3d',1,'97d9e0038cf38770a90c503b',NULL,'[{"ship": "L", "cells": ["A1", "B1", "C1", "A2"]}, {"ship": "Block", "cells": ["G5", "H5", "G6", "H6"]}, {"ship": "Line", "cells": ["C6", "D6", "E6", "F6"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}]','null',0,'Ännchen',0,'[[1560.2403100651456, 194.48184572371363], null]');
INSERT INTO "seat" VALUES('43e2996bb66cc2c820f9df3d',2,'b589ef9450aa1e23bf9aecf0',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B3", "C3", "B4", "C4"]}, {"ship": "Line", "cells": ["F5", "F6", "F7", "F8"]}, {"ship": "Line", "cells": ["G3", "G4", "G5", "G6"]}]','null',0,'Bo',0,'[[1439.7596899348544, 194.48184572371363], null]');
CREATE TABLE session (
	id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_session PRIMARY KEY (id), 
	CONSTRAINT fk_session_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "session" VALUES('c4e36f648a0f6795233d3c48e239b79e','97d9e0038cf38770a90c503b','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('71bcfcbd779155b3ad9cb2a2912e853c','b589ef9450aa1e23bf9aecf0','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('d70cb2233ea0382d75f92167263825c7','97d9e0038cf38770a90c503b','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('2f6b91111798cdf3e5ef3aa9915e93c3','b589ef9450aa1e23bf9aecf0','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('af448baa7bb19362c030f11aed3deec8','97d9e0038cf38770a90c503b','2030-04-01 00:00:00.000000');
CREATE INDEX ix_match_series_id ON "match" (series_id);
CREATE INDEX ix_seat_person_id ON seat (person_id);
CREATE INDEX ix_screen_match_id ON screen (match_id);
CREATE INDEX ix_screen_arrived_at ON screen (arrived_at);
CREATE UNIQUE INDEX ix_account_username_key ON account (username_key);
CREATE UNIQUE INDEX ix_account_email_key ON account (email_key);
CREATE INDEX ix_session_account_id ON session (account_id);
CREATE INDEX ix_reset_link_account_id ON reset_link (account_id);
CREATE INDEX ix_playing_match_id ON playing (match_id);
CREATE INDEX ix_invite_person_id ON invite (person_id);
CREATE INDEX ix_message_match_id ON message (match_id);
CREATE INDEX ix_message_person_id ON message (person_id);
COMMIT;
