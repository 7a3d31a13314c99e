BEGIN TRANSACTION;
CREATE TABLE account (
	person_id VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	username_key VARCHAR NOT NULL, 
	email_key VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, search_key VARCHAR DEFAULT '' NOT NULL, picture VARCHAR, banned BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_account PRIMARY KEY (person_id), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "account" VALUES('1b3cf0605867696de890cc99','Ännchen','ann@example.org','$argon2id$v=19$m=65536,t=3,p=4$UpW8BiWFF7+ZQe7ODUbsvg$vFYbxQyg1iizF3xbl6Vvf2vXVmyUc2lwVNEtghKxamQ','ännchen','ann@example.org','2030-01-01 00:00:00.000000','annchen','c277ea8f057ed2c5',0);
INSERT INTO "account" VALUES('0e0f01960e4f8211837154c2','Bo','bo@example.org','$argon2id$v=19$m=65536,t=3,p=4$3jVGF/IQUAYyCE3qfZdrxA$0VeyVQ6o7389Ltl6m65KKriWK70MIV/r3YK7rjrapzk','bo','bo@example.org','2030-01-01 00:00:00.000000','bo',NULL,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE block (
	account_id VARCHAR NOT NULL, 
	blocked_id VARCHAR NOT NULL, 
	CONSTRAINT pk_block PRIMARY KEY (account_id, blocked_id), 
	CONSTRAINT fk_block_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_block_blocked_id FOREIGN KEY(blocked_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE TABLE friend (
	account_id VARCHAR NOT NULL, 
	friend_id VARCHAR NOT NULL, 
	unread INTEGER NOT NULL, 
	CONSTRAINT pk_friend PRIMARY KEY (account_id, friend_id), 
	CONSTRAINT fk_friend_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_friend_friend_id FOREIGN KEY(friend_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "friend" VALUES('0e0f01960e4f8211837154c2','1b3cf0605867696de890cc99',0);
INSERT INTO "friend" VALUES('1b3cf0605867696de890cc99','0e0f01960e4f8211837154c2',1);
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
INSERT INTO "invite" VALUES('3fbd854c7f0287125a96e264','Ännchen','battleship','{"rules": "tetris"}','1b3cf0605867696de890cc99',0,1,'a338464b3ab7897bf6160b2d','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('b994a65d54dd2c5417ff0cff','Ännchen','battleship','{"rules": "tetris"}','1b3cf0605867696de890cc99',0,1,'e602382469758df6e2d0cbd2','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('9a086007bbc6f09f1552793f','Guest','battleship','{"rules": "tetris"}','guest',0,0,NULL,'2030-01-02 00:00:00.000000');
CREATE TABLE letter (
	sender_id VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	sent_at DATETIME NOT NULL, 
	CONSTRAINT pk_letter PRIMARY KEY (id), 
	CONSTRAINT fk_letter_sender_id FOREIGN KEY(sender_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_letter_recipient_id FOREIGN KEY(recipient_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "letter" VALUES('0e0f01960e4f8211837154c2','1b3cf0605867696de890cc99',1,'Again?','2030-01-01 00:00:00.000000');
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
INSERT INTO "match" VALUES('91395c190b88b3f4dffce214','91395c190b88b3f4dffce214','battleship','{"rules": "tetris"}',1,6,3,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','Tea ☕',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('60f02a4f29c393d6a6bbe6db','60f02a4f29c393d6a6bbe6db','battleship','{"rules": "tetris"}',1,7,3,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('9ea728fd2a04cacf3823bc6d','9ea728fd2a04cacf3823bc6d','battleship','{"rules": "tetris"}',1,8,3,0,1,'conceded','28bab2d3cfb3b7acb921e9a0','2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('85b737d729790fda41bc9239','85b737d729790fda41bc9239','battleship','{"rules": "tetris"}',1,2,0,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('9fb5f9ffe27999d10561bf00','9fb5f9ffe27999d10561bf00','battleship','{"rules": "classic", "firing": "salvo"}',1,1,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('c508566d7c26f8e2fc8793f0','c508566d7c26f8e2fc8793f0','battleship','{"rules": "tetris"}',1,1,1,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('28bab2d3cfb3b7acb921e9a0','9ea728fd2a04cacf3823bc6d','battleship','{"rules": "tetris"}',2,0,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0);
INSERT INTO "match" VALUES('a338464b3ab7897bf6160b2d','a338464b3ab7897bf6160b2d','battleship','{"rules": "tetris"}',1,3,2,0,1,'conceded',NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0);
INSERT INTO "match" VALUES('e602382469758df6e2d0cbd2','e602382469758df6e2d0cbd2','battleship','{"rules": "tetris"}',1,2,2,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0);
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
INSERT INTO "message" VALUES(1,'a338464b3ab7897bf6160b2d','0e0f01960e4f8211837154c2',2,'Well played 🙂','2030-01-01 00:00:00.000000');
CREATE TABLE move (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	notation VARCHAR NOT NULL, 
	played_at DATETIME NOT NULL, by_clock BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_move PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_move_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "move" VALUES('91395c190b88b3f4dffce214',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('91395c190b88b3f4dffce214',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('91395c190b88b3f4dffce214',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('60f02a4f29c393d6a6bbe6db',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('60f02a4f29c393d6a6bbe6db',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('60f02a4f29c393d6a6bbe6db',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('9ea728fd2a04cacf3823bc6d',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('9ea728fd2a04cacf3823bc6d',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('9ea728fd2a04cacf3823bc6d',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('c508566d7c26f8e2fc8793f0',1,'D4','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('a338464b3ab7897bf6160b2d',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('a338464b3ab7897bf6160b2d',2,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('e602382469758df6e2d0cbd2',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('e602382469758df6e2d0cbd2',2,'E5','2030-01-01 00:00:00.000000',0);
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
INSERT INTO "person" VALUES('1b3cf0605867696de890cc99','2030-01-01 00:00:00.000000');
INSERT INTO "person" VALUES('0e0f01960e4f8211837154c2','2030-01-01 00:00:00.000000');
CREATE TABLE picture (
	account_id VARCHAR NOT NULL, 
	webp BLOB NOT NULL, 
	CONSTRAINT pk_picture PRIMARY KEY (account_id), 
	CONSTRAINT fk_picture_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "picture" VALUES('1b3cf0605867696de890cc99',X'52494646F60100005745425056503820EA010000301D009D012A000100013E51288F46A3A2A121202C00700A09676EE1751441C2AEC8BFFCBEA60124689E7B77F11FC20E6D3E523167D02FFFE8FE000AE823465B9356302F537962F1154E470C055281603740BC455391C30154A09D41A7D8D83B9905525710B44D02F878F015495C3EA4C63905F0F9AC72A9C8E180AC81D7C8127B168772B87D498C720BE1F358E55391C3015903AF9024F62D0EE570FA9318E417C3E6B1CAA7238602B2075F2049EC5A1DCAE1F52631C82F87CD63954E470C05640EBE4093D8B43B95C3EA4C63905F0F9AC72A9C8E180AC81D7C8127B168772B87D498C720BE1F358E55391C3015903AF20000FEFEB272FFFCBABFCADFD40DF87FFFF4163FFD058FFF4163FE8243EFDC963CC49CB943A39A64B84169D2C3B88906C10CC8B4E961DC64523DF249E95EA3442A67BD834E85867D0285820940D34C7405C27C58DC44555C3B06AF0F32A5D40201ADC09DE05E5E1F5E3737983F366EE716DAA05AEA17E9C0DF1B2073CD481ADFD0006A778F946099E7A79539A3727E38647AEF8B2BCAF5E1B786642A544F981313D7CEF30A81306302E91E24E0544F981313E97EE0187C87FA6629C2CC47115AA01A1170B311C456A9A6629C2CC47115AA01A1170B311C456A9A6629C2CC47115AA01A1170B311C456A9A6629C2CC47115AA01A1170B310000');
CREATE TABLE playing (
	person_id VARCHAR NOT NULL, 
	match_id VARCHAR NOT NULL, 
	CONSTRAINT pk_playing PRIMARY KEY (person_id), 
	CONSTRAINT fk_playing_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_playing_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "playing" VALUES('1b3cf0605867696de890cc99','e602382469758df6e2d0cbd2');
INSERT INTO "playing" VALUES('0e0f01960e4f8211837154c2','e602382469758df6e2d0cbd2');
CREATE TABLE rating (
	account_id VARCHAR NOT NULL, 
	ladder VARCHAR NOT NULL, 
	points FLOAT NOT NULL, 
	doubt FLOAT NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_rating PRIMARY KEY (account_id, ladder), 
	CONSTRAINT fk_rating_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "rating" VALUES('1b3cf0605867696de890cc99','tetris',1.56024031006514564976e+03,1.9448184572371363288e+02,1);
INSERT INTO "rating" VALUES('0e0f01960e4f8211837154c2','tetris',1.43975968993485435023e+03,1.9448184572371363288e+02,1);
CREATE TABLE request (
	sender_id VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	news_to VARCHAR, 
	kind VARCHAR, 
	options VARCHAR, 
	match_id VARCHAR, 
	by_hand BOOLEAN NOT NULL, 
	sent_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_request PRIMARY KEY (id), 
	CONSTRAINT fk_request_sender_id FOREIGN KEY(sender_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_request_recipient_id FOREIGN KEY(recipient_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "request" VALUES('1b3cf0605867696de890cc99','0e0f01960e4f8211837154c2','cc46ddcdd69f3a6517d178f3','accepted','1b3cf0605867696de890cc99',NULL,NULL,NULL,0,'2030-01-01 00:00:00.000000','2030-01-31 00:00:00.000000');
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
	earlier_wins INTEGER NOT NULL, name VARCHAR DEFAULT '' NOT NULL, by_hand BOOLEAN DEFAULT 0 NOT NULL, ratings VARCHAR, hits INTEGER, shots INTEGER, 
	CONSTRAINT pk_seat PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_seat_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seat_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "seat" VALUES('91395c190b88b3f4dffce214',1,'guest',NULL,'[{"ship": "L", "cells": ["G7", "E8", "F8", "G8"]}, {"ship": "Block", "cells": ["D4", "E4", "D5", "E5"]}, {"ship": "Line", "cells": ["B6", "C6", "D6", "E6"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Zoë',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('91395c190b88b3f4dffce214',2,'guest',NULL,'[{"ship": "L", "cells": ["H5", "F6", "G6", "H6"]}, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, {"ship": "Line", "cells": ["A1", "B1", "C1", "D1"]}, {"ship": "Line", "cells": ["B3", "B4", "B5", "B6"]}]','null',0,'Max',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('60f02a4f29c393d6a6bbe6db',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "G2", "G3", "H3"]}, {"ship": "Block", "cells": ["G6", "H6", "G7", "H7"]}, {"ship": "Line", "cells": ["F4", "F5", "F6", "F7"]}, {"ship": "Line", "cells": ["B1", "C1", "D1", "E1"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('60f02a4f29c393d6a6bbe6db',2,'guest',NULL,'[{"ship": "L", "cells": ["C1", "A2", "B2", "C2"]}, {"ship": "Block", "cells": ["A6", "B6", "A7", "B7"]}, {"ship": "Line", "cells": ["E6", "F6", "G6", "H6"]}, {"ship": "Line", "cells": ["E1", "E2", "E3", "E4"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('9ea728fd2a04cacf3823bc6d',1,'guest',NULL,'[{"ship": "L", "cells": ["F3", "G3", "H3", "F4"]}, {"ship": "Block", "cells": ["B7", "C7", "B8", "C8"]}, {"ship": "Line", "cells": ["D6", "E6", "F6", "G6"]}, {"ship": "Line", "cells": ["C3", "C4", "C5", "C6"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('9ea728fd2a04cacf3823bc6d',2,'guest',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B1", "C1", "B2", "C2"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}, {"ship": "Line", "cells": ["H4", "H5", "H6", "H7"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('85b737d729790fda41bc9239',1,'guest',NULL,'null','[null, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, null, null]',0,'',1,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('85b737d729790fda41bc9239',2,'guest',NULL,'null','null',0,'',1,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('9fb5f9ffe27999d10561bf00',1,'guest',NULL,'[{"ship": "Aircraft Carrier", "cells": ["C6", "C7", "C8", "C9", "C10"]}, {"ship": "Battleship", "cells": ["H6", "H7", "H8", "H9"]}, {"ship": "Destroyer", "cells": ["J5", "J6", "J7"]}, {"ship": "Submarine", "cells": ["A3", "A4", "A5"]}, {"ship": "Patrol Boat", "cells": ["A7", "A8"]}]','"J10"',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('9fb5f9ffe27999d10561bf00',2,NULL,'admiral','[{"ship": "Aircraft Carrier", "cells": ["A5", "A6", "A7", "A8", "A9"]}, {"ship": "Battleship", "cells": ["E2", "E3", "E4", "E5"]}, {"ship": "Destroyer", "cells": ["H4", "H5", "H6"]}, {"ship": "Submarine", "cells": ["D8", "D9", "D10"]}, {"ship": "Patrol Boat", "cells": ["H1", "I1"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('c508566d7c26f8e2fc8793f0',1,'guest',NULL,'[{"ship": "L", "cells": ["D3", "E3", "F3", "D4"]}, {"ship": "Block", "cells": ["F5", "G5", "F6", "G6"]}, {"ship": "Line", "cells": ["D1", "E1", "F1", "G1"]}, {"ship": "Line", "cells": ["C2", "C3", "C4", "C5"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('c508566d7c26f8e2fc8793f0',2,NULL,'recruit','[{"ship": "L", "cells": ["E6", "F6", "G6", "E7"]}, {"ship": "Block", "cells": ["F7", "G7", "F8", "G8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('28bab2d3cfb3b7acb921e9a0',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "E2", "F2", "G2"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["A2", "A3", "A4", "A5"]}, {"ship": "Line", "cells": ["A6", "B6", "C6", "D6"]}]','null',1,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('28bab2d3cfb3b7acb921e9a0',2,'guest',NULL,'[{"ship": "L", "cells": ["F4", "F5", "F6", "G6"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["B2", "B3", "B4", "B5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]','null',0,'',0,NULL,NULL,NULL);
INSERT INTO "seat" VALUES('a338464b3ab7897bf6160b2d',1,'1b3cf0605867696de890cc99',NULL,'[{"ship": "L", "cells": ["E1", "E2", "E3", "F3"]}, {"ship": "Block", "cells": ["G3", "H3", "G4", "H4"]}, {"ship": "Line", "cells": ["G5", "G6", "G7", "G8"]}, {"ship": "Line", "cells": ["D2", "D3", "D4", "D5"]}]','null',0,'Ännchen',0,'[[1500, 200], [1560.2403100651456, 194.48184572371363]]',0,1);
INSERT INTO "seat" VALUES('a338464b3ab7897bf6160b2d',2,'0e0f01960e4f8211837154c2',NULL,'[{"ship": "L", "cells": ["E4", "F4", "F5", "F6"]}, {"ship": "Block", "cells": ["G2", "H2", "G3", "H3"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Bo',0,'[[1500, 200], [1439.7596899348544, 194.48184572371363]]',0,1);
INSERT INTO "seat" VALUES('e602382469758df6e2d0cbd2',1,'1b3cf0605867696de890cc99',NULL,'[{"ship": "L", "cells": ["A1", "B1", "C1", "A2"]}, {"ship": "Block", "cells": ["G5", "H5", "G6", "H6"]}, {"ship": "Line", "cells": ["C6", "D6", "E6", "F6"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}]','null',0,'Ännchen',0,'[[1560.2403100651456, 194.48184572371363], null]',NULL,NULL);
INSERT INTO "seat" VALUES('e602382469758df6e2d0cbd2',2,'0e0f01960e4f8211837154c2',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B3", "C3", "B4", "C4"]}, {"ship": "Line", "cells": ["F5", "F6", "F7", "F8"]}, {"ship": "Line", "cells": ["G3", "G4", "G5", "G6"]}]','null',0,'Bo',0,'[[1439.7596899348544, 194.48184572371363], null]',NULL,NULL);
CREATE TABLE session (
	id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_session PRIMARY KEY (id), 
	CONSTRAINT fk_session_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "session" VALUES('f8e2411ad37f4081391bdee44cce374b','1b3cf0605867696de890cc99','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('83dbd568f8f349627d757c5bae3c437e','0e0f01960e4f8211837154c2','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('6131c1e11fb3b564d9940cf76830b0f1','1b3cf0605867696de890cc99','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('cb5b6aace1e4b98f1cfddfb7374cf128','0e0f01960e4f8211837154c2','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('ca790621933192708c747e2095ffe191','1b3cf0605867696de890cc99','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('7c1fd8144bb6b61f7f3fb7def796368b','0e0f01960e4f8211837154c2','2030-04-01 00:00:00.000000');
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
CREATE INDEX ix_screen_match_id ON screen (match_id);
CREATE INDEX ix_screen_arrived_at ON screen (arrived_at);
CREATE UNIQUE INDEX ix_account_username_key ON account (username_key);
CREATE UNIQUE INDEX ix_account_email_key ON account (email_key);
CREATE INDEX ix_session_account_id ON session (account_id);
CREATE INDEX ix_reset_link_account_id ON reset_link (account_id);
CREATE INDEX ix_playing_match_id ON playing (match_id);
CREATE INDEX ix_invite_person_id ON invite (person_id);
CREATE INDEX ix_message_person_id ON message (person_id);
CREATE INDEX ix_message_match_id ON message (match_id);
CREATE INDEX ix_match_unused ON "match" (played_at) WHERE moves = 0;
CREATE INDEX ix_session_expires_at ON session (expires_at);
CREATE INDEX ix_invite_expires_at ON invite (expires_at);
CREATE INDEX ix_mute_person_id ON mute (person_id);
CREATE INDEX ix_rating_ladder ON rating (ladder, points, doubt, account_id);
CREATE INDEX ix_friend_friend_id ON friend (friend_id);
CREATE INDEX ix_block_blocked_id ON block (blocked_id);
CREATE INDEX ix_request_sender_id ON request (sender_id);
CREATE INDEX ix_request_recipient_id ON request (recipient_id);
CREATE INDEX ix_request_expires_at ON request (expires_at);
CREATE INDEX ix_letter_recipient_id ON letter (recipient_id);
CREATE INDEX ix_letter_conversation ON letter (sender_id, recipient_id, id);
COMMIT;
