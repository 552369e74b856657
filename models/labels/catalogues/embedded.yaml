# Model-labelled training catalogue.
skills:
  "bus-debug": "Debug I2C, SPI and UART communication. Not for CAN."
  "canbus": "Decode CAN traffic, write DBC files and diagnose bus errors."
  "rtos": "FreeRTOS tasks, queues and priorities."
  "hardfault": "Analyse Cortex-M faults with GDB and a debug probe."
  "sip": "Reduce power consumption with sleep modes and clock gating."
  "ota": "Bootloaders and over-the-air firmware updates with rollback."
  "ble": "Bluetooth Low Energy services, advertising and pairing. Classic Bluetooth audio isn't supported."
  "ldscript": "Linker scripts, memory maps and binary size."
  "kicad-review": "Review schematics and PCB layouts in KiCad."
  "yocto": "Build embedded Linux images with Yocto recipes and layers."
  "misra": "Check C code against MISRA rules."
cases:
  - {query: "sensor NACKs its address", relevant: ["bus-debug"], group: "terse"}
  - {query: "SPI reads all 0xFF", relevant: ["bus-debug"], group: "terse"}
  - {query: "The serial console prints garbage at 115200, though it's fine at 9600.", relevant: ["bus-debug"], group: "plain"}
  - {query: "After a brownout the I2C line SDA stays low and nothing answers.", relevant: ["bus-debug"], group: "plain"}
  - {query: "Debug why CAN communication goes bus-off when the motor starts.", relevant: ["canbus"], forbidden: ["bus-debug"], group: "excluded"}
  - {query: "parse this J1939 log", relevant: ["canbus"], group: "terse"}
  - {query: "DBC for the battery pack", relevant: ["canbus"], group: "terse"}
  - {query: "I have a candump from the car and want to find which frame carries wheel speed.", relevant: ["canbus"], group: "plain"}
  - {query: "The third node causes CAN error frames at 500 kbit. Is it termination or bit timing?", relevant: ["canbus"], group: "plain"}
  - {query: "mutex inversion starves the logger", relevant: ["rtos"], group: "terse"}
  - {query: "FreeRTOS queue from an ISR", relevant: ["rtos"], group: "terse"}
  - {query: "Once the display thread is running, the control loop misses its 1 ms slot and vTaskDelayUntil drifts.", relevant: ["rtos"], group: "plain"}
  - {query: "Split this superloop into three tasks with sensible priorities.", relevant: ["rtos"], group: "plain"}
  - {query: "CFSR reads 0x8200", relevant: ["hardfault"], group: "terse"}
  - {query: "Cortex-M4 fault on boot", relevant: ["hardfault"], group: "terse"}
  - {query: "The STM32 lands in the default exception handler after a few minutes. I have a J-Link and the stacked PC.", relevant: ["hardfault"], group: "plain"}
  - {query: "Use GDB to find which instruction caused this imprecise fault.", relevant: ["hardfault"], group: "plain"}
  - {query: "coin cell dies in a week", relevant: ["sip"], group: "terse"}
  - {query: "lower the sleep current", relevant: ["sip"], group: "terse"}
  - {query: "The logger draws 900 microamps when idle and the datasheet promises three.", relevant: ["sip"], group: "plain"}
  - {query: "Which sleep mode keeps RAM and wakes on the RTC with the least power?", relevant: ["sip"], group: "plain"}
  - {query: "MCUboot won't swap slots", relevant: ["ota"], group: "terse"}
  - {query: "add firmware rollback", relevant: ["ota"], group: "terse"}
  - {query: "We have 2,000 units in the field and need to get new code onto them without bricking any.", relevant: ["ota"], group: "plain"}
  - {query: "Design an over-the-air update that survives losing power halfway through.", relevant: ["ota"], group: "plain"}
  - {query: "custom GATT characteristic", relevant: ["ble"], group: "terse"}
  - {query: "Bluetooth pairing fails on iPhone", relevant: ["ble"], group: "terse"}
  - {query: "nRF Connect sees the device, but it drops after thirty seconds and the MTU stays at 23.", relevant: ["ble"], group: "plain"}
  - {query: "Put the temperature in the advertising packet so phones needn't connect.", relevant: ["ble"], group: "plain"}
  - {query: "Stream classic Bluetooth audio over A2DP to a speaker.", relevant: [], forbidden: ["ble"], group: "excluded"}
  - {query: "region FLASH overflowed", relevant: ["ldscript"], group: "terse"}
  - {query: "edit the linker script", relevant: ["ldscript"], group: "terse"}
  - {query: "I need this buffer placed in CCM and the calibration table at a fixed address.", relevant: ["ldscript"], group: "plain"}
  - {query: "The binary grew by 30 KB after I added printf. Show me what's taking the room.", relevant: ["ldscript"], group: "plain"}
  - {query: "check my decoupling and ground pour", relevant: ["kicad-review"], group: "terse"}
  - {query: "review this schematic", relevant: ["kicad-review"], group: "terse"}
  - {query: "The gerbers go to JLC tomorrow. Look over the footprints and trace widths first.", relevant: ["kicad-review"], group: "plain"}
  - {query: "Is the buck converter layout on this four-layer PCB going to be noisy?", relevant: ["kicad-review"], group: "plain"}
  - {query: "bitbake do_fetch fails", relevant: ["yocto"], group: "terse"}
  - {query: "Yocto recipe for our daemon", relevant: ["yocto"], group: "terse"}
  - {query: "I want a read-only rootfs for the i.MX8 with dropbear added through a bbappend.", relevant: ["yocto"], group: "plain"}
  - {query: "Create a layer that holds our kernel patches and builds a minimal image.", relevant: ["yocto"], group: "plain"}
  - {query: "deviation record for 11.3", relevant: ["misra"], group: "terse"}
  - {query: "MISRA check on motor.c", relevant: ["misra"], group: "terse"}
  - {query: "The automotive client's static analysis flags 200 essential type violations. Work through them.", relevant: ["misra"], group: "plain"}
  - {query: "Is this pointer arithmetic allowed under MISRA C:2012?", relevant: ["misra"], group: "plain"}
  - {query: "The accelerometer won't answer over I2C, and the battery drains too fast in standby.", relevant: ["bus-debug", "sip"], group: "several"}
  - {query: "Add remote firmware upgrades, and find 12 KB of flash to trim.", relevant: ["ota", "ldscript"], group: "several"}
  - {query: "Give the radio its own task. Separately, decode this UsageFault register dump.", relevant: ["rtos", "hardfault"], group: "several"}
  - {query: "Add a GATT battery service and look over my board layout.", relevant: ["ble", "kicad-review"], group: "several"}
  - {query: "Add Python to our bitbake image, and decode these frames with the DBC.", relevant: ["yocto", "canbus"], group: "several"}
  - {query: "write Verilog for a FIFO", relevant: [], group: "none"}
  - {query: "design a snap-fit enclosure", relevant: [], group: "none"}
  - {query: "Which tests do we need for FCC certification?", relevant: [], group: "none"}
  - {query: "Find a distributor with 5,000 of these chips in stock.", relevant: [], group: "none"}
  - {query: "tune the PID gains", relevant: [], group: "none"}
  - {query: "Build a web dashboard for the sensor readings.", relevant: [], group: "none"}
  - {query: "recommend a soldering station", relevant: [], group: "none"}
  - {query: "Write the end-user manual for the thermostat.", relevant: [], group: "none"}
  - {query: "tried that, still nothing", relevant: ["bus-debug"], history: ["My I2C scan finds no devices", "The pull-ups are 10k"], group: "followup"}
  - {query: "now the other file", relevant: ["misra"], history: ["Why does the link step overflow RAM?", "Check adc.c for MISRA violations"], group: "followup"}
  - {query: "and if it wakes every minute?", relevant: ["sip"], history: ["Cut the sleep current so we get two years on a CR2032"], group: "followup"}
  - {query: "How should the bootloader verify a downloaded image?", relevant: ["ota"], forbidden: ["rtos"], history: ["Size the queue between my two tasks"], group: "switch"}
  - {query: "Write a quote for the client for three weeks of work", relevant: [], forbidden: ["ble"], history: ["Set the advertising interval to one second"], group: "switch"}
  - {query: "it boots, thanks", relevant: [], history: ["Fix my bitbake recipe", "Now it fails in do_install"], group: "idle"}
conversations:
  - - {"BME280 never ACKs on my STM32 board": bus-debug}
    - {"0x76, 4.7k pull-ups, 400 kHz": bus-debug}
    - {"On the scope SDA stays low after reset. The clock looks fine.": bus-debug}
    - {"that did it, but why nine pulses?": bus-debug}
    - {"Could you look over rev B of the schematic before I order boards?": kicad-review}
    - {"sensor_node.kicad_sch": kicad-review}
    - {"brilliant, thank you": null}
  - - {"Firmware dies after about an hour and lands in the fault handler": hardfault}
    - {"CFSR = 0x00008200, BFAR = 0x00000014": hardfault}
    - {"J-Link, it's still halted": hardfault}
    - {"So the logger task needs restructuring. Have it take messages from a queue": rtos}
    - {"three producers, one is an ISR": rtos}
    - {"drop the oldest when full": rtos}
    - {"Unrelated, design a printable enclosure for this thing": null}
    - {"PETG, 80 by 50 mm": null}
  - - {"Expose temperature as a GATT characteristic with notifications": ble}
    - {"nRF52840": ble}
    - {"Android sees it but the iPhone doesn't": ble}
    - {"Working now. The coin cell only lasts nine days though": sip}
    - {"900 uA when idle": sip}
    - {"Yes, the UART is still enabled. I only need it on the bench.": sip}
    - {"ha, I should have guessed": null}
  - - {"We need to update units in the field without bricking them": ota}
    - {"1 MB internal flash, no external": ota}
    - {"what if power goes halfway through the swap?": ota}
    - {"Now the app won't link: region FLASH overflowed by 6120 bytes": ldscript}
    - {"what's the biggest thing in there?": ldscript}
    - {"Fits. Last job, run the compliance rules over boot.c": misra}
    - {"2012, required and mandatory only": misra}
  - - {"I've got a candump from the battery pack and want to find state of charge in it": canbus}
    - {"500k, extended IDs": canbus}
    - {"the display read 73% at the time": canbus}
    - {"no, little endian": canbus}
    - {"Good. Get can-utils into our gateway's Linux image": yocto}
    - {"ERROR: Nothing RPROVIDES 'can-utils'": yocto}
    - {"Can you get me quotes for EMC testing labs?": null}
